offload_script_test(editor editor_test.py)
if(OFFLOAD_SANITIZE)
  set_property(TEST editor APPEND PROPERTY ENVIRONMENT OFFLOAD_SANITIZED=1)
endif()
