//===- CodeBuilder.h - Appends statements to a function's code IR ---------===//
//
// It knows nothing of C++'s rules: the other parts of Lowering build on it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/ir/Build.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::frontend {

class Call;
class Lowering;

using Builder = llvm::function_ref<void()>;
using IndexedBuilder = llvm::function_ref<void(const ir::Value &)>;

/// A value with its C++ type, for calls that have no expression in the source.
struct Operand {
  ir::Value Val;
  clang::QualType Ty;
  bool IsPlace = false; ///< Is holds its address, as it always does for a record.
};

class CodeBuilder {
public:
  CodeBuilder(UnitLowering &Unit, ir::Function &Out, RegionNumbering &Numbering)
      : Unit(Unit), Out(Out), Numbering(Numbering), Current(&Out.Body) {}

  UnitLowering &unit() const { return Unit; }
  ir::Function &output() const { return Out; }
  RegionNumbering &numbering() const { return Numbering; }
  clang::ASTContext &context() const { return Unit.context(); }
  ir::Type typeOf(clang::QualType Ty) const { return scalarType(context(), Ty); }
  bool isScalar(clang::QualType Ty) const { return typeOf(Ty).Kind != ir::TypeKind::None; }
  Location at(const clang::Stmt &Source) const;
  /// What ir::Stmt::Statement holds for code that comes from \p Source.
  unsigned offsetOf(const clang::Stmt &Source) const;

  /// Where statements are said to be, unless they have a place of their own.
  Location Here;
  /// The offsetOf() the source statement being lowered; 0 outside any.
  unsigned StatementOffset = 0;

  int addLocal(const ir::Variable &Made);
  ir::Value temporary(ir::Type Ty, llvm::StringRef Name = {}); ///< Its address.
  /// Makes a value that may be used any number of times.
  ir::Value save(ir::Value Once);
  ir::Value scalarOf(const Operand &From);
  ir::Value addressOf(const Operand &From);
  ir::Value convert(ir::Value From, ir::Type To) const;

  // Statements of the IR. A reference to one is good until the next is emitted.
  ir::Stmt &emit(ir::StmtKind Kind, std::vector<ir::Value> Operands = {});
  /// Gives the statement just emitted a result, and returns it.
  ir::Value resultOf(ir::Stmt &Made, ir::Type Ty);
  ir::Stmt &lastStatement() { return Current->back(); }
  /// Returns what \p Body emits, instead of appending it.
  ir::Stmts build(Builder Body);
  void append(ir::Stmts Built);
  void assign(ir::Value Place, ir::Value New);
  void copy(ir::Value To, ir::Value From, ir::Value Bytes, ir::Type Element = {},
            ir::Direction Way = ir::Direction::BySpaces);
  void fill(ir::Value To, ir::Value Bytes, ir::Value Filler);
  ir::Value allocate(ir::Value Bytes, ir::Space AddressSpace = ir::Space::Host);
  void release(ir::Value Pointer, ir::Deallocator By = ir::Deallocator::Any);
  /// Reads memory whose values go where they are not followed, such as to a file.
  void read(ir::Value From, ir::Value Bytes);
  /// Gives the scalar at \p Place a value from outside, which may become a size.
  void input(ir::Value Place, ir::Type Ty);
  void map(ir::MapRequest Request, std::vector<ir::Value> Operands);
  /// Control does not come back: \p Why is an error exit or a throw.
  ir::Stmt &abort(ir::Obstacle Why);
  /// \p Reason completes "this loop ...". \p Touched may be read and written.
  ir::Stmt &opaque(ir::Obstacle Kind, const llvm::Twine &Reason,
                   std::vector<ir::Value> Touched = {});
  void branch(ir::Value Condition, Builder Then, Builder Else = {});
  void atomically(Builder Body);
  /// Runs \p Body for each index in [0, Count), in order.
  void countedLoop(ir::Value Count, IndexedBuilder Body);
  /// Fills in the mark's Id, Parent and Function. Inside a library, only \p Body is emitted.
  void region(ir::RegionMark Mark, ir::Value OnDevice, Builder Body);

private:
  bool isSettled(const ir::Value &Subject) const;

  UnitLowering &Unit;
  ir::Function &Out;
  RegionNumbering &Numbering;
  ir::Stmts *Current;
};

} // namespace offload::frontend
