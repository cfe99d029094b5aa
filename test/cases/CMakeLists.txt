file(GLOB folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    offload_script_test(cases-${folder} check-cases test/cases/${folder})
  endif()
endforeach()

# The same figures, with our own headers ahead of those that are installed.
offload_script_test(cases-stand-ins check-cases test/cases/libraries)
set(stand_ins "-isystem'${PROJECT_SOURCE_DIR}/analyzer/frontend/models/include'")
set_tests_properties(cases-stand-ins PROPERTIES ENVIRONMENT
                     "CASE_FLAGS_TBB=${stand_ins};CASE_FLAGS_THRUST=${stand_ins};CASE_FLAGS_CBLAS=${stand_ins}")
