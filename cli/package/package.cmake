# What `cmake --install` installs, and the .deb that `cpack` makes. No header is installed.

include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS hnefatafl)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)

# The unit names the program's full path, and the prefix is known only when installing.
install(CODE "
  set(bindir \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
  configure_file(\"${here}/hnefatafl.service.in\" \"${PROJECT_BINARY_DIR}/hnefatafl.service\" @ONLY)
")
install(FILES ${PROJECT_BINARY_DIR}/hnefatafl.service DESTINATION lib/systemd/system)

# These are outside the prefix or particular to Debian, so only the package has them. The first may come to hold a
# registration code.
install(FILES ${here}/defaults DESTINATION /etc/default RENAME hnefatafl PERMISSIONS OWNER_READ OWNER_WRITE
  COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} hnefatafl ALL / ${PROJECT_BINARY_DIR} hnefatafl debian /)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The hnefatafl project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server and tools for 9x9 Viking chess")
set(CPACK_PACKAGE_DESCRIPTION "Bots and people play rated games and tournaments over REST or in a browser.
The same program runs tournaments of UCI engines, and replays and verifies
their logs. The Python package hnefatafl has the rules, a kit for bots and an
environment for learning.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${python_depends}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS sqlite3)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/conffiles ${here}/postinst ${here}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
