# Two components: `program`, which the .deb and the tarball hold, and `library`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/replaytool)
install(TARGETS replaytool_library EXPORT replaytool ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/replaytool TYPE INCLUDE COMPONENT library)
install(EXPORT replaytool NAMESPACE replaytool:: FILE targets.cmake DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(replaytool-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/replaytool-config.cmake cmake/codecs.cmake ${PROJECT_BINARY_DIR}/replaytool-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

if(NOT REPLAYTOOL_CLI)
  return()
endif()

# The program prints its own manual and completions, from the definitions that --help uses.
function(replaytool_install_output path)
  install(CODE "
    set(file \"\${CMAKE_INSTALL_PREFIX}/${path}\")
    message(STATUS \"Installing: \$ENV{DESTDIR}\${file}\")
    get_filename_component(folder \"\$ENV{DESTDIR}\${file}\" DIRECTORY)
    file(MAKE_DIRECTORY \"\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:replaytool>\" ${ARGV1} ${ARGV2} OUTPUT_FILE \"\$ENV{DESTDIR}\${file}\"
                    COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")" COMPONENT program)
endfunction()

install(TARGETS replaytool RUNTIME COMPONENT program)
replaytool_install_output(share/man/man1/replaytool.1 manual "")
replaytool_install_output(share/bash-completion/completions/replaytool completions bash)
replaytool_install_output(share/zsh/vendor-completions/_replaytool completions zsh)
replaytool_install_output(share/zsh/site-functions/_replaytool completions zsh)
replaytool_install_output(share/fish/vendor_completions.d/replaytool.fish completions fish)
install(DIRECTORY docs/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/replaytool COMPONENT program)
install(FILES README.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program PATTERN schema EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};replaytool;program;/")
set(CPACK_STRIP_FILES ON)
string(TOLOWER "replaytool-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The replaytool authors")
set(CPACK_PACKAGE_DESCRIPTION "Prints summaries, chat, timelines, statistics and every decoded record of game replays,\nas text, JSON or CSV.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS jq)
include(CPack)
