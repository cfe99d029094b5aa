offload_script_test(install-tree install_test.py MovedTree)
offload_script_test(install-deb install_test.py DebianPackage)
offload_script_test(install-clone install_test.py Clone)
offload_script_test(install-without-root install_test.py WithoutRoot)
set_tests_properties(install-tree install-deb install-clone PROPERTIES LABELS install
                     RESOURCE_LOCK install)

# Tests get a cache folder of their own, but the clone needs the one that ccache has filled.
execute_process(COMMAND ccache --get-config cache_dir OUTPUT_VARIABLE objects
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set_property(TEST install-clone APPEND PROPERTY ENVIRONMENT CCACHE_DIR=${objects})
set_tests_properties(install-deb install-clone PROPERTIES SKIP_REGULAR_EXPRESSION "skipped=1")
set_tests_properties(install-clone PROPERTIES TIMEOUT 1800) # Without that, a cold build.
