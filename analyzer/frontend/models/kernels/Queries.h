//===- Queries.h - What a model asks about a call, a type or code ---------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::kernels {

/// Argument \p Index, converted to the type of sizes.
ir::Value sizeArgument(Call &Site, size_t Index);
/// The arguments that are written, without the defaults at the end.
size_t givenArguments(const Call &Site);
/// The first written argument whose type \p Wanted accepts.
std::optional<size_t> findArgument(const Call &Site,
                                   llvm::function_ref<bool(clang::QualType)> Wanted);
std::optional<size_t> findArgument(const Call &Site, llvm::StringRef Class);

/// Whether this copies or moves an object of its own class, or of another instance of its template.
bool copiesOwnClass(const Call &Site);

/// The name of the enumerator with this value; empty if there is none.
llvm::StringRef enumeratorName(const clang::TemplateArgument &Argument);
llvm::StringRef enumeratorName(const Call &Site, size_t Index);
/// The types among the template arguments of \p Ty, with packs spread out.
llvm::SmallVector<clang::QualType> typeArguments(clang::QualType Ty);
/// The member typedef \p Name of the class \p Ty or of a base; null if there is none.
clang::QualType memberType(clang::QualType Ty, llvm::StringRef Name);
/// The class's name without its namespaces.
llvm::StringRef className(clang::QualType Ty);

/// Whether the compile command or the source defines \p Macro.
bool isDefined(const clang::ASTContext &Context, llvm::StringRef Macro);

/// Calls \p Visit on \p Root and all within it, until that returns true.
bool anyStatement(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt &)> Visit);
/// The first variable or member that \p Source names; empty if there is none.
std::string variableName(const clang::Expr *Source);
/// Whether \p Function, or any of the user's that it calls, calls something named \p Callee.
bool mayCall(const UnitLowering &Unit, const clang::FunctionDecl &Function, llvm::StringRef Callee);

} // namespace offload::frontend::models::kernels
