# .ci/run makes this folder. Without it, that test has the system's Python, and is skipped if that lacks Gymnasium.
find_program(python_with_gymnasium python PATHS ${PROJECT_BINARY_DIR}/gymnasium/bin NO_DEFAULT_PATH NO_CACHE)

file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
list(TRANSFORM names REPLACE "_test.py$" "")
foreach(name IN LISTS names)
  set(python ${Python_EXECUTABLE})
  if(name STREQUAL "gym" AND python_with_gymnasium)
    set(python ${python_with_gymnasium})
  endif()
  add_test(NAME python/${name} COMMAND ${python} tests/python/${name}_test.py WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # With the same flags as this build, pip's comes from ccache.
  set(variables PYTHONPATH=${PROJECT_BINARY_DIR}/python HNEFATAFL_PROGRAM=$<TARGET_FILE:hnefatafl>
      CMAKE_ARGS=-DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR})
  set_tests_properties(python/${name} PROPERTIES ENVIRONMENT "${variables}" SKIP_RETURN_CODE 77)
endforeach()
