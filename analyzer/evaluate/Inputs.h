//===- Inputs.h - What the user knows and the source does not say ---------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

namespace offload::evaluate {

/// --param [FUNCTION:]NAME=VALUE
struct Param {
  std::string Function; ///< Plain or qualified; empty for every function.
  std::string Name;     ///< Without spaces.
  Integer Value;
  Remark Origin;              ///< "is given by --param"
  std::optional<double> Real; ///< In place of Value, if that is no whole number.
};

/// What a function with no source does. It touches nothing but what is listed.
struct DeclaredEffects {
  struct Touch {
    unsigned Argument = 0; ///< A pointer; the first argument is 0.
    /// The number of bytes is Bytes, times the argument CountArgument if there is one.
    int64_t Bytes = 0;
    std::optional<unsigned> CountArgument;
  };

  std::string Function; ///< Plain or qualified.
  std::vector<Touch> Reads, Writes;
};

/// A file that the program opens for reading.
struct RunFile {
  enum class Form : uint8_t { Unknown, Absent, Present };

  Form Kind = Form::Unknown;
  llvm::StringRef Text; ///< Its first MaxFileBytes.
};

struct Inputs {
  std::vector<Param> Params;                    ///< Of several that match, the last wins.
  std::optional<std::vector<std::string>> Argv; ///< After the program's name.
  std::vector<DeclaredEffects> Functions;
  /// Finds a file from the folder that the program would run in. Only asked if there is an Argv.
  std::function<RunFile(llvm::StringRef Name)> ReadFile;
};

} // namespace offload::evaluate
