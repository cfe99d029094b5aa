# The install tree, which can be moved, and the Debian package made from it.
# The folders are fixed: the programs find them from bin/.
#
# The component `program` is what a package holds. The component `libraries` adds copies of the
# shared libraries, for a machine that has none of the packages.

set(shared share/offload-estimate)
set(documents share/doc/offload-estimate)
set(private lib/offload-estimate)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

install(TARGETS offload-estimate offload-clangd RUNTIME_DEPENDENCY_SET needed DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${private} COMPONENT libraries
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so") # The parts of glibc.
install(TARGETS offload-plugin DESTINATION ${private})

# Conda's omp.h is a link that leads out of Clang's folder.
file(REAL_PATH ${CLANG_RESOURCE_DIR}/include/omp.h omp_header)
install(DIRECTORY ${CLANG_RESOURCE_DIR}/include DESTINATION ${private}/clang
        REGEX "/include/omp\\.h$" EXCLUDE)
install(FILES ${omp_header} DESTINATION ${private}/clang/include)

install(DIRECTORY devices analyzer/frontend/models/include DESTINATION ${shared})
install(DIRECTORY integrations DESTINATION ${shared} USE_SOURCE_PERMISSIONS
        PATTERN cmake EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES integrations/cmake/OffloadEstimateConfig.cmake DESTINATION share/cmake/OffloadEstimate)
install(DIRECTORY docs DESTINATION ${documents})
install(FILES README.md CHANGELOG.md third_party/NOTICES.md DESTINATION ${documents})
install(FILES /usr/share/doc/libisl-dev/copyright DESTINATION ${documents} RENAME isl-copyright
        OPTIONAL)
install(FILES /usr/share/doc/llvm-22-dev/copyright DESTINATION ${documents} RENAME llvm-copyright
        OPTIONAL)

add_custom_command(OUTPUT offload-estimate.1 offload-estimate.bash DEPENDS offload-manual
                   COMMAND offload-manual offload-estimate.1 offload-estimate.bash)
add_custom_target(manual ALL DEPENDS offload-estimate.1 offload-estimate.bash)
install(FILES ${PROJECT_BINARY_DIR}/offload-estimate.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/offload-estimate.bash RENAME offload-estimate
        DESTINATION share/bash-completion/completions)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} program /)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The offload-estimate developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It reports the bytes that each loop would copy, its time on a GPU, and the wasted or
missing copies of code that is already offloaded. It needs no GPU and runs none of the code.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the libraries: the standard headers that a parse needs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-22, clangd-22, gh, liboffload-22-dev, python3")
include(CPack)
