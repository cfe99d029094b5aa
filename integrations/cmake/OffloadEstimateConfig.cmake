# find_package(OffloadEstimate) gives this function:
#
#   offload_estimate_add_report(NAME TARGETS target... [OUTPUT file] [OPTIONS option...])
#
# It adds the target NAME, which makes one summary for each source of the TARGETS and then a report
# from all of them. The build tool runs these in parallel, and again only when their inputs change.
# OUTPUT is NAME.html by default, and its extension picks the format.

cmake_policy(VERSION 3.20...3.25) # For DEPFILE, whatever the project itself asks for.

find_program(OFFLOAD_ESTIMATE offload-estimate HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../bin REQUIRED)

# Adds the rule for one source, and appends its output to the list named by `list`.
function(_offload_estimate_summarize name source list)
  string(SHA1 digest "${source}")
  string(SUBSTRING ${digest} 0 12 digest)
  cmake_path(GET source FILENAME base)
  set(summary "${CMAKE_CURRENT_BINARY_DIR}/${name}.summaries/${base}-${digest}.summary")
  add_custom_command(
    OUTPUT "${summary}" DEPFILE "${summary}.d" COMMENT "Summarizing ${base}" VERBATIM
    COMMAND "${OFFLOAD_ESTIMATE}" summarize -p "${CMAKE_BINARY_DIR}" "${source}" -o "${summary}"
            --depfile "${summary}.d"
    DEPENDS "${source}" "${OFFLOAD_ESTIMATE}" "${CMAKE_BINARY_DIR}/compile_commands.json")
  set(${list} ${${list}} "${summary}" PARENT_SCOPE)
endfunction()

function(offload_estimate_add_report name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "OUTPUT" "TARGETS;OPTIONS")
  if(NOT ARG_TARGETS OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: offload_estimate_add_report(NAME TARGETS target... "
                        "[OUTPUT file] [OPTIONS option...])")
  endif()
  if(NOT ARG_OUTPUT)
    set(ARG_OUTPUT ${name}.html)
  endif()
  cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  set(sources)
  foreach(target ${ARG_TARGETS})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(files ${target} SOURCES)
    list(FILTER files INCLUDE REGEX "\\.([cC]|cc|cpp|cxx|cu|hip)$")
    foreach(file IN LISTS files)
      cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${folder}" NORMALIZE)
      list(APPEND sources "${file}")
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES sources)

  set(summaries)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}.summaries")
  foreach(source IN LISTS sources)
    _offload_estimate_summarize(${name} "${source}" summaries)
  endforeach()

  # Always run, since the configuration and the device files are inputs too.
  add_custom_target(
    ${name} COMMAND "${OFFLOAD_ESTIMATE}" ${ARG_OPTIONS} ${summaries} -o "${ARG_OUTPUT}"
    DEPENDS ${summaries} BYPRODUCTS "${ARG_OUTPUT}" COMMENT "Writing ${ARG_OUTPUT}" VERBATIM
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
