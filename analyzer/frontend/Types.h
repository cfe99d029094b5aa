//===- Types.h - Clang's types and names in the IR's terms ----------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "clang/AST/ASTContext.h"

namespace offload::frontend {

/// A longer vector is taken to have this many lanes, so that the number fits ir::Type.
constexpr unsigned MaxLanes = 64;

/// Kind::None for void, arrays and records, except classes that a model makes scalars.
/// A reference is a pointer.
ir::Type scalarType(const clang::ASTContext &Context, clang::QualType Ty);

/// 0 for an incomplete or variable-length type.
int64_t bytesOf(const clang::ASTContext &Context, clang::QualType Ty);

/// In bytes, in an object that is a \p Class and nothing more.
int64_t offsetOfBase(const clang::CXXRecordDecl &Class, clang::QualType Base, bool IsVirtual);

ir::Variable::Shape shapeOf(const clang::ASTContext &Context, clang::QualType Ty);

/// The name that models know \p Decl by: no template arguments, no inline namespaces. A
/// constructor is "std::vector::vector", and every conversion function "X::operator cast".
std::string apiName(const clang::NamedDecl &Decl);
/// That of the class that \p Ty is or refers to; empty for any other type.
std::string apiName(clang::QualType Ty);

/// The template arguments of the class that \p Ty is or refers to.
llvm::ArrayRef<clang::TemplateArgument> templateArguments(clang::QualType Ty);

/// Whether \p Ty points or refers to constant data.
bool pointsToConstant(clang::QualType Ty);

} // namespace offload::frontend
