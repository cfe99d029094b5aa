add_subdirectory(plugin)

offload_component(editor USES driver)
offload_program(offload-clangd LauncherMain.cpp INSTALLED USES editor)
add_dependencies(offload-clangd offload-plugin)
