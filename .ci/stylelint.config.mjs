export default {
  extends: "stylelint-config-recommended",
  // That rule takes any two selectors that end alike as rivals, though they are nested in different components.
  rules: { "no-descending-specificity": null },
};
