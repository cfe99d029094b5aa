offload_component(report USES result)

# The HTML report carries its style sheet and script inside.
file(READ html/report.css style)
file(READ html/report.js script)
configure_file(html/Assets.h.in HtmlAssets.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/report.css html/report.js)
target_include_directories(offload_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
