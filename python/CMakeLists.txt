# Puts the package together in the build folder, where PYTHONPATH=build/python finds it. setup.py takes the module from
# there too.

# The system's own, whatever comes first on PATH: the .deb is for that one.
set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the package is built for")
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG QUIET)
if(NOT Python_FOUND OR NOT pybind11_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.10 or later with its headers, and pybind11 2.10 or later. "
                      "On Debian: apt install python3-dev pybind11-dev")
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/hnefatafl)

# NO_EXTRAS leaves out link-time optimisation, whose work ccache could not keep.
pybind11_add_module(hnefatafl_python NO_EXTRAS
  binding/batch.cpp
  binding/bind_arrays.cpp
  binding/bind_game.cpp
  binding/bind_search.cpp
  binding/bind_uci.cpp
  binding/encoding.cpp
  binding/game.cpp
  binding/module.cpp
)
set_target_properties(hnefatafl_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(hnefatafl_python PRIVATE hnefatafl_engine)

file(GLOB files CONFIGURE_DEPENDS src/hnefatafl/*.py src/hnefatafl/*.pyi src/hnefatafl/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

# Only the .deb installs it; elsewhere pip does.
set(in_deb DESTINATION lib/python3/dist-packages/hnefatafl COMPONENT debian EXCLUDE_FROM_ALL)
install(TARGETS hnefatafl_python LIBRARY ${in_deb})
install(FILES ${files} ${in_deb})
math(EXPR next_minor "${Python_VERSION_MINOR} + 1")
set(python_depends "python3 (>= 3.${Python_VERSION_MINOR}~), python3 (<< 3.${next_minor}), python3-numpy" PARENT_SCOPE)
