//===- Sources.h - The OpenCL kernels that a host file builds -------------===//
//
// The text that a program hands to the runtime is rarely followed all the way,
// so it is looked for: string constants that hold a kernel, and the .cl files
// that the host file names, or else those beside it. Each is compiled with the
// -D options that each building function spells out, and joins the host's unit.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/UnitLowering.h"

namespace offload::frontend::models::opencl {

/// One source, compiled with one set of options.
struct Build {
  std::vector<int64_t> Literals; ///< The ids of the string constants that hold or name the source.
  std::vector<int64_t> Calls;    ///< The ids of the calls that build with these options.
  std::string Suffix;            ///< Ends the keys of its functions.
  std::vector<std::string> Kernels;
};

/// Adds the kernels that the unit's code may build to \p Into. Nothing if it makes no kernel.
std::optional<std::vector<Build>> compileSources(UnitLowering &Host, ir::Unit &Into);

/// The id of the only string constant in \p Text that holds or names a source; else -1.
int64_t sourceIn(const clang::Expr *Text, const clang::ASTContext &Context);

/// The -D and -I options in the strings of \p Builder. A value that is only known at run time is
/// left out: "-DN=".
std::vector<std::string> buildOptions(const clang::FunctionDecl &Builder);

/// The key of the function that runs the kernel \p Name on a kernel object.
std::string entryKey(llvm::StringRef Name);

} // namespace offload::frontend::models::opencl
