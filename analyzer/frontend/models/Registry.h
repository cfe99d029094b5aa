//===- Registry.h - What the front end knows of libraries -----------------===//
//
// A model stands in for a library's implementation: it turns a call of the
// public API into statements of the code IR. It goes by names alone, so one
// model serves the real headers and our stand-ins.
//
// Each folder beside this file has a Models.cpp that defines
// `void offload::frontend::models::FOLDER::addModels(Registry &)`.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <functional>
#include <optional>

namespace offload::frontend {

class Call;
class Lowering;
class UnitLowering;

namespace models {

/// The call's scalar result, the address that it returns a reference to, or Nothing. To decline,
/// a model returns std::nullopt before it lowers any argument.
using Outcome = std::optional<ir::Value>;
using Model = std::function<Outcome(Call &)>;
inline const ir::Value Nothing;

class Registry {
public:
  /// \p Names are as apiName() spells them. "std::vector::*" and "std::chrono::*" match all that
  /// is inside. Of several models for one name, the first that does not decline is used.
  void add(std::initializer_list<llvm::StringRef> Names, const Model &Lower);
  void add(llvm::StringRef Name, const Model &Lower) { add({Name}, Lower); }
  /// For all functions of a C library, whose names begin alike.
  void addPrefix(llvm::StringRef Prefix, const Model &Lower) {
    ByPrefix.emplace_back(Prefix, Lower);
  }
  /// Adds Scope::Member for every pair.
  void addMembers(llvm::ArrayRef<llvm::StringRef> Scopes,
                  std::initializer_list<llvm::StringRef> Members, const Model &Lower);

  /// Code in this outermost namespace is a library's, wherever its headers lie. It has no regions,
  /// and its functions are followed only if modelled or readable.
  void addLibrary(llvm::StringRef Namespace) { Libraries.insert(Namespace); }
  /// Functions of such a library whose bodies say all, like std::move; "std::array::*" for a class.
  void addReadable(std::initializer_list<llvm::StringRef> Names);
  /// Names that begin with \p From ("cl::sycl::") are known by \p To ("sycl::").
  void addAlias(llvm::StringRef From, llvm::StringRef To) { Aliases.emplace_back(From, To); }
  /// A class that is one number, like std::complex. Models then give its operators.
  void addScalarClass(llvm::StringRef Name,
                      std::function<ir::Type(const clang::CXXRecordDecl &)> As);

  /// Tried for a library's function that no model has taken by name.
  std::vector<Model> Fallbacks;
  /// For what is not a call. Each hook declines what is not its own.
  std::vector<std::function<bool(Lowering &, const clang::Stmt &)>> Statements;
  /// Gives the value of a prvalue, or the address of anything else: threadIdx.x.
  std::vector<std::function<Outcome(Lowering &, const clang::Expr &)>> Expressions;
  std::vector<std::function<void(const clang::VarDecl &, ir::Global &)>> Globals;
  /// Runs once for each unit, before its functions are lowered.
  std::vector<std::function<void(UnitLowering &, ir::Unit &)>> Units;

  /// The models to try for \p Name, the closest first.
  llvm::SmallVector<const Model *, 2> find(llvm::StringRef Name) const;
  bool isLibrary(llvm::StringRef Namespace) const { return Libraries.contains(Namespace); }
  bool isReadable(llvm::StringRef Name) const;
  std::string canonicalName(std::string Name) const;
  ir::Type scalarClass(const clang::CXXRecordDecl &Class) const;

private:
  llvm::StringMap<std::vector<Model>> Models;
  std::vector<std::pair<std::string, Model>> ByPrefix;
  llvm::StringSet<> Libraries, Readable;
  /// The last parts of the names in ScalarClasses, which rule out most classes without apiName().
  llvm::StringSet<> ScalarClassIdentifiers;
  std::vector<std::pair<std::string, std::string>> Aliases;
  llvm::StringMap<std::function<ir::Type(const clang::CXXRecordDecl &)>> ScalarClasses;
};

const Registry &registry();

} // namespace models
} // namespace offload::frontend
