# How every folder becomes one target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The clangd plugin is a shared object.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC) # Programs share the libraries' precompiled header.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For an LLVM outside the loader's path.
# CMake would otherwise pad the search path with empty entries, which mean the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

include_directories(${PROJECT_SOURCE_DIR})
# libstdc++ 12 deprecates what its own stable_sort calls.
add_compile_options(-Wno-deprecated-declarations)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                    $<$<BOOL:${OFFLOAD_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp") # Touching a header does not spoil it.
  add_link_options(-fuse-ld=lld)
endif()

set(sanitizer_options -fno-sanitize-recover=all
    -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignore.txt)
if(OFFLOAD_SANITIZE)
  add_compile_options(-fsanitize=${OFFLOAD_SANITIZE} ${sanitizer_options} -gline-tables-only)
  add_link_options(-fsanitize=${OFFLOAD_SANITIZE})
endif()

# Lets two checkouts, such as the clone in the install test, share their objects.
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
       CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 CCACHE_PCH_EXTSUM=1
       CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
       "CCACHE_IGNOREOPTIONS=-Xclang ${PROJECT_BINARY_DIR}/*")
endif()

# A header that is compiled once, for every target that names NAME as its PCH.
function(offload_precompiled_header name header)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  # For ccache: no path of the checkout, and a checksum file to read in place of the compiled
  # header. Each object still depends on every header in it.
  file(RELATIVE_PATH header ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${header})
  target_precompile_headers(${name} PRIVATE <${header}>)
  file(CONFIGURE OUTPUT CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum CONTENT ${header})
  # The compiled header does name its checkout, so it must not come from the cache.
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
endfunction()

# The library offload_NAME, from the sources in and below the current folder.
# A file named *Main.cpp is a program's entry point and stays out, as does a folder that is a
# component of its own.
function(offload_component name)
  cmake_parse_arguments(ARG "" "PCH" "USES;PRIVATE" ${ARGN})
  if(NOT ARG_PCH)
    set(ARG_PCH offload_pch)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "Main\\.cpp$")
  get_directory_property(components SUBDIRECTORIES)
  foreach(folder ${components})
    file(GLOB_RECURSE theirs ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(offload_${name} STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  list(TRANSFORM ARG_USES PREPEND offload_)
  target_link_libraries(offload_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE}
                        PUBLIC offload::llvm)
  target_precompile_headers(offload_${name} REUSE_FROM ${ARG_PCH})
endfunction()

# The executable NAME, from one *Main.cpp and the components that it uses. One that is INSTALLED
# holds Clang, and finds its other libraries in the installed tree.
function(offload_program name main)
  cmake_parse_arguments(ARG "INSTALLED" "" "USES" ${ARGN})
  add_executable(${name} ${main})
  list(TRANSFORM ARG_USES PREPEND offload_)
  target_link_libraries(${name} PRIVATE offload::allocator ${ARG_USES})
  target_precompile_headers(${name} REUSE_FROM offload_pch)
  if(ARG_INSTALLED)
    set_target_properties(${name} PROPERTIES STATIC_CLANG ON
                          INSTALL_RPATH $ORIGIN/../lib/offload-estimate)
    target_link_options(${name} PRIVATE LINKER:--gc-sections)
  endif()
endfunction()
