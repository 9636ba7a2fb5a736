# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and how ./run and .ci/run get them.

build_packages=(
  ccache cmake g++ ninja-build pkgconf
  libcaf-dev libcli11-dev libcsv-dev libcurl4-openssl-dev libfmt-dev libhttp-parser-dev libpistache-dev
  libsodium-dev libspdlog-dev libsqlite3-dev libutf8proc-dev prometheus-cpp-dev rapidjson-dev zlib1g-dev
)
deb_packages=(dpkg-dev file pybind11-dev python3-dev)
test_packages=(
  "${deb_packages[@]}" ca-certificates catch2 chromium curl fonts-dejavu-core git jq librapidcheck-dev mypy nodejs npm
  openssl python3 python3-numpy python3-pip python3-pybind11 python3-setuptools python3-venv python3-wheel sqlite3
)
fuzz_packages=(clang libclang-rt-dev)
lint_packages=(black clang-format clang-tidy-22 flake8 shellcheck)

has_apt() { command -v apt-get >/dev/null; }

is_installed() {
  # Node.js from its makers brings its own npm, which Debian's would conflict with.
  if [[ $1 == npm ]] && command -v npm >/dev/null; then return; fi
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo here. As root, run: $*" >&2
    return 1
  fi
}

# install_packages PACKAGE...: does nothing on a system without apt.
install_packages() {
  has_apt || return 0
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root sh -c "apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${missing[*]}"
}

# unpack_program FILE PACKAGE...: puts one program in build/tools/, from the first of these packages that the system has.
# Installing it would start a server.
unpack_program() (
  local file=$1 package
  has_apt && [[ ! -x build/tools/${file##*/} ]] || return 0
  mkdir -p build/tools && cd build/tools || return
  download_first "${@:2}" || { as_root apt-get update -qq && download_first "${@:2}"; } || {
    echo "The tests need ${file##*/}, and apt could not download it." >&2
    return 1
  }
  for package in *.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --transform 's|.*/||' ".$file" && rm "$package"
  done
)

download_first() {
  local package
  for package in "$@"; do apt-get download -qq "$package" 2>/dev/null && return; done
  return 1
}

# install_modules FOLDER: installs the npm packages of its lock file, unless they are there.
install_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel error
}

# install_gymnasium: makes build/gymnasium/ from conda-forge, since Debian 12 lacks it. Its Python is of the system's
# version, so that it can load the same module.
install_gymnasium() {
  [[ ! -x build/gymnasium/bin/python ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba here, so the Gymnasium test is skipped unless python3 has Gymnasium." >&2
    return
  fi
  micromamba create --yes --quiet --prefix "$PWD/build/gymnasium" --override-channels --channel conda-forge \
    'gymnasium>=1' "python=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_python_version())')"
}

# build_preset PRESET PACKAGE...: installs the packages, then configures and builds.
build_preset() (
  local preset=$1
  shift
  cd "$(dirname "${BASH_SOURCE[0]}")/.." || return
  if install_packages "$@" && cmake --preset "$preset" --log-level=WARNING >/dev/null &&
    cmake --build --preset "$preset" -j "$(nproc)"; then
    return
  fi
  if ! grep -qsxE 'VERSION_CODENAME=(bookworm|trixie)' /etc/os-release; then
    echo "This build is tested on Debian 12 and 13. It needs Linux, CAF 0.17, Pistache 0.0.5" >&2
    echo "and your system's equivalents of: $*" >&2
  fi
  return 1
)
