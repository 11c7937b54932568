install(TARGETS cudalens RUNTIME DESTINATION bin)
install(TARGETS cudalens-worker RUNTIME DESTINATION lib/cudalens)
install(DIRECTORY include DESTINATION lib/cudalens)
install(FILES packaging/cudalens.1 DESTINATION share/man/man1)
install(FILES packaging/cudalens.bash DESTINATION share/bash-completion/completions RENAME cudalens)
install(FILES packaging/cudalens.zsh DESTINATION share/zsh/vendor-completions RENAME _cudalens)
install(FILES schema/cudalens.schema.json DESTINATION share/cudalens)
install(DIRECTORY editors/nvim DESTINATION share/cudalens)
install(FILES LICENSE DESTINATION share/doc/cudalens RENAME copyright)

# For a bundle, packaging/release.sh does the rest.
if(CUDALENS_SOURCES)
  # As an RPATH it goes before LD_LIBRARY_PATH, where a cluster's modules put an older libstdc++.
  set_target_properties(cudalens-worker PROPERTIES INSTALL_RPATH $ORIGIN/lib)
  target_link_options(cudalens-worker PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
  return()
endif()

# clang's own headers are found from where libclang was loaded.
set_target_properties(cudalens-worker PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The cudalens project")
set(CPACK_PACKAGE_DESCRIPTION "Follows device variables across a CUDA program's files, explains faults, fixes them and shows layouts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Every parse reads the C++ library's headers and clang's own, which no shared library brings along.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
if(LibClang_INCLUDE_DIR MATCHES "llvm-([0-9]+)")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-${CMAKE_MATCH_1}-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
