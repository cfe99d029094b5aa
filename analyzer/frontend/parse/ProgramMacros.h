//===- ProgramMacros.h - Macros that only the program's own files see -----===//
//
// A program asks for __NVCC__ or __CUDA_ARCH__ and must get its compiler's
// answer. A library that got that answer would use the compiler's built-in
// functions, which Clang lacks, and the models do not need its device side.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace offload::frontend {

enum class Side : uint8_t { Host, Device };

/// Makes each macro __OFFLOAD_PROGRAM_X stand in for X outside libraries.
class ProgramMacros : public clang::PPCallbacks {
public:
  /// Must be made before \p Reader starts, as it adds the macros of the side that is \p Read.
  ProgramMacros(clang::Preprocessor &Reader, Side Read);

  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *Directive) override;
  void FileChanged(clang::SourceLocation Start, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind Kind, clang::FileID Previous) override;

  /// Whether the program's files name a macro by which the device's compiler sees other code.
  bool sidesMayDiffer() const;

private:
  clang::Preprocessor &Reader;
  /// For each name, the definition that is not in force: null for none.
  llvm::MapVector<clang::IdentifierInfo *, clang::MacroInfo *> Waiting;
  llvm::DenseSet<clang::FileID> ProgramFiles;
  bool InProgram = false;
};

} // namespace offload::frontend
