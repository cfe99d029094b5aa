//===- OptionTable.h - Every option and subcommand, described once --------===//
//
// The parser, --help, the man page and the shell completion all read these
// tables, so they cannot disagree.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Options.h"

#include <variant>

namespace offload::driver {

struct SubcommandInfo {
  Subcommand Kind;
  llvm::StringLiteral Name; ///< Empty for the main job.
  llvm::StringLiteral Usage;
  llvm::StringLiteral Help;
};

struct OptionInfo {
  /// Reads a value that needs more than storing.
  using Reader = llvm::Error (*)(Options &, llvm::StringRef);

  llvm::StringLiteral Name;
  llvm::StringLiteral Short;
  /// How help names the value: "FILE", "[REGION]" if it may be left out, "a|b" for choices.
  llvm::StringLiteral Value;
  unsigned Subcommands; ///< One bit for each that takes the option.
  std::variant<bool Options::*, unsigned Options::*, std::string Options::*,
               std::optional<std::string> Options::*, std::vector<std::string> Options::*, Reader>
      Target;
  llvm::StringLiteral Help;

  bool isFor(Subcommand Action) const { return Subcommands >> static_cast<unsigned>(Action) & 1; }
  /// The words that Value lists, if it is a choice.
  llvm::SmallVector<llvm::StringRef> choices() const;
};

struct OptionGroup {
  llvm::StringLiteral Title;
  llvm::ArrayRef<OptionInfo> Members;
};

/// In the order of the enumeration.
llvm::ArrayRef<SubcommandInfo> subcommands();
llvm::ArrayRef<OptionGroup> optionGroups();
std::vector<const OptionInfo *> allOptions();

} // namespace offload::driver
