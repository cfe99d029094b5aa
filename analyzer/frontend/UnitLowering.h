//===- UnitLowering.h - Which functions and globals a unit holds ----------===//
//
// All of the user's code is lowered, and of libraries only what it reaches.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Locator.h"
#include "analyzer/frontend/models/Registry.h"

#include "clang/AST/Mangle.h"

#include <deque>

namespace clang {
class Preprocessor;
} // namespace clang

namespace offload::frontend {

namespace syntax {
class Recorder;
} // namespace syntax

class Damage;

/// Gives regions their place in one function's loop tree, its lambdas included.
struct RegionNumbering {
  struct Level {
    std::string Id;
    unsigned Children = 0, Blocks = 0;
  };
  std::string Function;    ///< Its key.
  std::vector<Level> Open; ///< The function's name, then each region being lowered.
};

class UnitLowering {
public:
  /// \p Errors is null unless the file has compile errors.
  UnitLowering(clang::ASTContext &Context, clang::Preprocessor &Macros, Damage *Errors = nullptr);
  ~UnitLowering();
  ir::Unit run();

  clang::ASTContext &context() const { return Context; }
  Locator &locator() { return Places; }
  syntax::Recorder &syntax() { return *Syntax; }
  Damage *damage() const { return Errors; }
  /// The keys of the lowered functions that only a device can run.
  const llvm::StringSet<> &deviceFunctions() const { return DeviceFunctions; }

  /// What a function is linked by. Asking does not put it in the unit.
  llvm::StringRef keyOf(const clang::FunctionDecl &Function);
  /// Each of these returns the key, and sees that the definition is in the unit.
  llvm::StringRef require(const clang::FunctionDecl &Function);
  llvm::StringRef require(const clang::VarDecl &Global);
  llvm::StringRef requireTable(const clang::CXXRecordDecl &Class);
  /// Lowers a lambda's body now, as part of the function that \p Numbering belongs to.
  void lowerLambda(const clang::LambdaExpr &Lambda, RegionNumbering &Numbering);
  /// Adds what a model has made itself, such as kernels from a string.
  void add(ir::Function Made) { Result.Functions.push_back(std::move(Made)); }

  bool isCandidateLoop(const clang::Stmt &Loop) const { return Loops.contains(&Loop); }
  bool isInLibrary(const clang::Decl &Decl) const;

  struct Treatment {
    std::string Name; ///< Its apiName().
    llvm::SmallVector<const models::Model *, 2> Models;
    bool InLibrary = false;
    bool Follow = true; ///< If no model takes a call, it is lowered as a call.
  };
  const Treatment &treatmentOf(const clang::FunctionDecl &Function);

private:
  void findUserCode();
  void lower(const clang::FunctionDecl &Definition, RegionNumbering *Maker);
  void lower(const clang::VarDecl &Global, llvm::StringRef Key);
  llvm::StringRef linkName(const clang::NamedDecl &Decl, clang::GlobalDecl Variant);

  clang::ASTContext &Context;
  Damage *Errors;
  Locator Places;
  llvm::StringSet<> DeviceFunctions;
  std::unique_ptr<clang::MangleContext> Mangler;
  std::unique_ptr<syntax::Recorder> Syntax;
  ir::Unit Result;
  llvm::DenseMap<const clang::Decl *, llvm::StringRef> Keys;
  llvm::DenseSet<const clang::Decl *> Required, Lowered;
  std::deque<const clang::Decl *> Pending;
  llvm::DenseSet<const clang::Stmt *> Loops;
  std::unordered_map<const clang::FunctionDecl *, Treatment> Treatments;
};

} // namespace offload::frontend
