# In the order in which data flows; docs/architecture.md says who may use what.
foreach(folder symbolic ir frontend program evaluate polyhedral residency result advice report
               driver editor)
  add_subdirectory(${folder})
endforeach()
