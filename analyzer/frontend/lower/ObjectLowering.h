//===- ObjectLowering.h - Initialising and destroying objects -------------===//

#pragma once

#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

class ObjectLowering {
public:
  explicit ObjectLowering(Lowering &Lowerer) : Lowerer(Lowerer) {}

  void initialise(const ir::Value &Place, clang::QualType Ty, const clang::Expr *Source);
  void initialiseMember(const ir::Value &Record, const clang::FieldDecl &Member,
                        const clang::Expr *Source);
  void copyObject(ir::Value To, ir::Value From, clang::QualType Ty);
  /// Assigns to a scalar, converting, or to a record.
  void store(const ir::Value &Place, clang::QualType Ty, const Operand &From);
  void copyConstruct(const ir::Value &Place, clang::QualType Ty, const ir::Value &From);
  /// As `T()` would.
  void valueInitialise(const ir::Value &Place, clang::QualType Ty);
  void destroy(const ir::Value &Place, clang::QualType Ty);
  /// The last first. Memory is not freed for each of many elements.
  void destroyElements(const ir::Value &First, const ir::Value &Count, clang::QualType Element);
  ir::Value newExpression(const clang::CXXNewExpr &Source);
  void deleteExpression(const clang::CXXDeleteExpr &Source);

  ir::Value firstElement(const ir::Value &Place, clang::QualType Array);
  ir::Value countIn(clang::QualType Ty, clang::QualType Element);
  void forEachIndex(const ir::Value &Count, IndexedBuilder Body);

  /// What `this` means in a default member initialiser; none elsewhere.
  const ir::Value &recordBeingInitialised() const { return Initialised; }
  /// What an ArrayInitIndexExpr stands for.
  const ir::Value &copiedIndex() const { return CopiedIndex; }

private:
  void initialiseRecord(const ir::Value &Place, clang::QualType Ty, const clang::Expr &Source);
  void initialiseList(const ir::Value &Place, clang::QualType Ty,
                      llvm::ArrayRef<clang::Expr *> Items, const clang::FieldDecl *UnionMember,
                      const clang::Expr *Filler);
  void initialiseElements(const ir::Value &First, const ir::Value &Count, clang::QualType Element,
                          llvm::ArrayRef<clang::Expr *> Items, const clang::Expr *Filler);
  void copyElements(const ir::Value &Place, const clang::ArrayInitLoopExpr &Source);
  void initialiseNewArray(const ir::Value &First, const ir::Value &Count, clang::QualType Element,
                          const clang::Expr &Source);

  Lowering &Lowerer;
  ir::Value Initialised, CopiedIndex;
};

} // namespace offload::frontend
