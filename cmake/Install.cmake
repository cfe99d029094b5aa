# The install tree, which can be moved, and the Debian package made from it.
# The folders are fixed: analyzer/driver/Installation.cpp finds them from bin/.

set(shared share/offload-estimate)
set(documents share/doc/offload-estimate)

install(TARGETS offload-estimate offload-clangd DESTINATION bin)
install(TARGETS offload-plugin DESTINATION lib/offload-estimate)
install(DIRECTORY devices analyzer/frontend/models/include DESTINATION ${shared})
install(DIRECTORY integrations DESTINATION ${shared} USE_SOURCE_PERMISSIONS
        PATTERN cmake EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES integrations/cmake/OffloadEstimateConfig.cmake DESTINATION share/cmake/OffloadEstimate)
install(DIRECTORY docs DESTINATION ${documents})
install(FILES README.md third_party/NOTICES.md DESTINATION ${documents})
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
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The offload-estimate developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It reports the bytes that each loop would copy, its time on a GPU, and the wasted or
missing copies of code that is already offloaded. It needs no GPU and runs none of the code.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the libraries: the headers that a parse needs, Clang's own and omp.h among them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libllvm22, libclang-common-22-dev, libomp-22-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clangd-22, gh, python3")
include(CPack)
