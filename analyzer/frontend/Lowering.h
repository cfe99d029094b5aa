//===- Lowering.h - One function, from Clang's AST to code IR -------------===//
//
// Statements are appended to the block being built. An expression's effects
// become statements at once, and what is returned is the rest: a value that
// may be used once. To use it twice, save() it.
//
// The files of lower/ implement this class, one kind of construct each. Models
// build on its public part.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Source.h"
#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/ir/Build.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::frontend {

/// A value with its C++ type, for calls that have no expression in the source.
struct Operand {
  ir::Value Val;
  clang::QualType Ty;
  bool IsPlace = false; ///< Is holds its address, as it always does for a record.
};

ir::Variable describe(const clang::VarDecl &Decl, Locator &Places);

class Lowering {
public:
  using Builder = llvm::function_ref<void()>;
  using IndexedBuilder = llvm::function_ref<void(const ir::Value &)>;

  Lowering(UnitLowering &Unit, ir::Function &Out, RegionNumbering &Numbering);
  void function(const clang::FunctionDecl &Definition);
  void initialiser(const clang::VarDecl &Global);

  UnitLowering &unit() const { return Unit; }
  const clang::FunctionDecl *definition() const { return Lowered; } ///< Null for an initialiser.
  clang::ASTContext &context() const { return Unit.context(); }
  ir::Type typeOf(clang::QualType Ty) const { return scalarType(context(), Ty); }
  bool isScalar(clang::QualType Ty) const { return typeOf(Ty).Kind != ir::TypeKind::None; }
  Location at(const clang::Stmt &Source) const;
  /// Where statements are said to be, unless they have a place of their own.
  Location Here;

  // Constructs of the source.
  void statement(const clang::Stmt *Source);
  /// The statement of a directive. Its first loop is no region of its own, and the outer
  /// \p ParallelDepth loops are declared parallel.
  void associatedStatement(const clang::Stmt *Source, unsigned ParallelDepth);
  ir::Value value(const clang::Expr *Source); ///< Of a scalar, loaded if need be.
  ir::Value place(const clang::Expr *Source); ///< Of anything; a prvalue gets a temporary.
  ir::Value condition(const clang::Expr *Source);
  /// As it is passed to a call, and saved: a scalar's value, or else a place.
  Operand argument(const clang::Expr *Source);
  void discard(const clang::Expr *Source);
  void initialise(const ir::Value &Place, clang::QualType Ty, const clang::Expr *Source);
  ir::Value sizeOf(clang::QualType Ty); ///< In bytes; variable-length arrays too.

  // Variables.
  ir::Value addressOf(const clang::ValueDecl &Variable); ///< Of what a reference refers to.
  ir::Value thisPointer();
  /// Declares a new local for \p Variable and returns its address.
  ir::Value declare(const clang::VarDecl &Variable);
  /// Runs \p Body with \p Variable standing for the memory at \p Place: a private copy.
  void withAddress(const clang::VarDecl &Variable, ir::Value Place, Builder Body);
  ir::Value temporary(clang::QualType Ty, llvm::StringRef Name = {}); ///< Its address.
  ir::Value temporary(ir::Type Ty, llvm::StringRef Name = {});
  ir::Value save(ir::Value Once);
  ir::Value memberOf(ir::Value Record, const clang::FieldDecl &Member); ///< Not through references.

  // Statements of the IR. A reference to one is good until the next is emitted.
  ir::Stmt &emit(ir::StmtKind Kind, std::vector<ir::Value> Operands = {});
  /// Gives the statement just emitted a result, and returns it.
  ir::Value resultOf(ir::Stmt &Made, ir::Type Ty);
  ir::Stmts build(Builder Body);
  void assign(ir::Value Place, ir::Value New);
  void copy(ir::Value To, ir::Value From, ir::Value Bytes, ir::Type Element = {},
            ir::Direction Way = ir::Direction::BySpaces);
  void copyObject(ir::Value To, ir::Value From, clang::QualType Ty);
  void fill(ir::Value To, ir::Value Bytes, ir::Value Filler);
  ir::Value allocate(ir::Value Bytes, ir::Space AddressSpace = ir::Space::Host);
  void release(ir::Value Pointer);
  /// Reads memory whose values go where they are not followed, such as to a file.
  void read(ir::Value From, ir::Value Bytes);
  /// Gives the scalar at \p Place a value from outside, which may become a size.
  void input(ir::Value Place, ir::Type Ty);
  /// Calls the C library's \p Function, which the evaluator computes where it knows the strings.
  ir::Value textCall(llvm::StringRef Function, ir::Type Ty, std::vector<ir::Value> Arguments);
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
  void parallelFor(ir::Value Begin, ir::Value End, IndexedBuilder Body, ir::Value GroupSize = {});
  /// Fills in the mark's Id, Parent and Function. Inside a library, only \p Body is emitted.
  void region(ir::RegionMark Mark, ir::Value OnDevice, Builder Body);

  // Calls and objects. A record result is built at Result, or in a temporary if there is none.
  Operand invoke(const clang::FunctionDecl &Callee, ir::Value Self,
                 llvm::ArrayRef<Operand> Arguments, ir::Value Result = {});
  /// Calls a lambda, a function object or a function pointer.
  Operand invoke(const Operand &Callable, llvm::ArrayRef<Operand> Arguments);
  /// The instantiated operator() of \p Class that takes \p Arity arguments and suits \p Given best.
  const clang::FunctionDecl *callOperator(clang::QualType Class, size_t Arity,
                                          llvm::ArrayRef<Operand> Given = {}) const;
  ir::Value scalarOf(const Operand &From);
  ir::Value addressOf(const Operand &From);
  ir::Value convert(ir::Value From, ir::Type To) const;
  /// Assigns to a scalar, converting, or to a record.
  void store(const ir::Value &Place, clang::QualType Ty, const Operand &From);
  void copyConstruct(const ir::Value &Place, clang::QualType Ty, const ir::Value &From);
  /// As `T()` would.
  void valueInitialise(const ir::Value &Place, clang::QualType Ty);
  void destroy(const ir::Value &Place, clang::QualType Ty);
  /// The last first. Memory is not freed for each of many elements.
  void destroyElements(const ir::Value &First, const ir::Value &Count, clang::QualType Element);
  /// As `delete` would, short of freeing: \p Pointer may be null, or lead to a derived class.
  void destroyPointee(const ir::Value &Pointer, clang::QualType Ty);

private:
  friend class Call;
  struct Cleanup {
    ir::Value Place;
    clang::QualType Ty;
    const clang::FunctionDecl *Function =
        nullptr; ///< Of a `cleanup` attribute; else it is destroyed.
  };
  struct JumpTarget {
    int64_t Label = 0;
    size_t Cleanups = 0;
  };
  struct LoopParts {
    const clang::Stmt *Declared = nullptr; ///< A variable of the test.
    const clang::Expr *Test = nullptr, *Step = nullptr;
    const clang::Stmt *Element = nullptr, *Body = nullptr;
    bool TestLast = false;
  };

  // lower/Emit.cpp
  bool isSettled(const ir::Value &Subject) const;
  // lower/Function.cpp
  int addLocal(const ir::Variable &Made);
  void parameters(const clang::FunctionDecl &Definition);
  void captures(const clang::CXXRecordDecl &Closure);
  void forwardToLambda(const clang::CXXMethodDecl &Invoker);
  void doubtVirtualBases(clang::QualType Base);
  void memberInitialisers(const clang::CXXConstructorDecl &Constructor);
  void destroyMembers(const clang::CXXRecordDecl &Class);
  void findRegisters();
  // lower/Statement.cpp
  void declaration(const clang::VarDecl &Variable);
  void saveArraySizes(clang::QualType Ty);
  void scoped(Builder Body);
  void runCleanups(size_t DownTo);
  void ifStatement(const clang::IfStmt &Source);
  void returnStatement(const clang::ReturnStmt &Source);
  void unsupported(const clang::Stmt &Source);
  // lower/Control.cpp
  void labelled(JumpTarget &Target, Builder Body);
  void jump(const JumpTarget &To);
  void loopStatement(const clang::Stmt &Source);
  void repeat(const LoopParts &Parts);
  void switchStatement(const clang::SwitchStmt &Source);
  void endingAt(const clang::Stmt *Label, Builder Body);
  void withForwardJumps(llvm::ArrayRef<const clang::Stmt *> Flat, Builder First);
  void withBackwardJumps(llvm::ArrayRef<const clang::Stmt *> Flat, Builder First);
  void sequence(llvm::ArrayRef<const clang::Stmt *> Statements, Builder First = {});
  // lower/Value.cpp
  ir::Value constant(const clang::Expr &Source);
  ir::Value castValue(const clang::CastExpr &Source);
  ir::Value otherValue(const clang::Expr &Source);
  /// Each destroys the temporaries that \p Body makes, once it is done.
  ir::Value withCleanups(llvm::function_ref<ir::Value()> Body);
  void fullExpression(Builder Body);
  ir::Value statementExpression(const clang::StmtExpr &Source);
  ir::Value loadFrom(ir::Value Place, const clang::Expr &Source);
  void storeTo(ir::Value Place, const clang::Expr &Target, ir::Value New);
  ir::Value choose(const clang::AbstractConditionalOperator &Source, ir::Type Ty,
                   llvm::function_ref<ir::Value(const clang::Expr *)> Arm);
  // lower/Operator.cpp
  ir::Value unary(const clang::UnaryOperator &Source);
  ir::Value binary(const clang::BinaryOperator &Source);
  ir::Value logical(const clang::BinaryOperator &Source);
  ir::Value arithmetic(clang::BinaryOperatorKind Opcode, Operand Left, Operand Right,
                       clang::QualType Result);
  /// An assignment, increment or decrement: its place, and the value of the expression.
  std::pair<ir::Value, ir::Value> update(const clang::Expr &Source);
  // lower/Place.cpp
  ir::Value castPlace(const clang::CastExpr &Source);
  ir::Value classCast(ir::Value Object, const clang::CastExpr &Source);
  ir::Value materialise(const clang::Expr &Source, bool Extended);
  // lower/Initialise.cpp
  void initialiseRecord(const ir::Value &Place, clang::QualType Ty, const clang::Expr &Source);
  void initialiseList(const ir::Value &Place, clang::QualType Ty,
                      llvm::ArrayRef<clang::Expr *> Items, const clang::FieldDecl *UnionMember,
                      const clang::Expr *Filler);
  void initialiseElements(const ir::Value &First, const ir::Value &Count, clang::QualType Element,
                          llvm::ArrayRef<clang::Expr *> Items, const clang::Expr *Filler);
  void copyElements(const ir::Value &Place, const clang::ArrayInitLoopExpr &Source);
  void initialiseMember(const ir::Value &Record, const clang::FieldDecl &Member,
                        const clang::Expr *Source);
  ir::Value firstElement(const ir::Value &Place, clang::QualType Array);
  ir::Value countIn(clang::QualType Ty, clang::QualType Element);
  void forEachIndex(const ir::Value &Count, IndexedBuilder Body);
  void initialiseNewArray(const ir::Value &First, const ir::Value &Count, clang::QualType Element,
                          const clang::Expr &Source);
  ir::Value newExpression(const clang::CXXNewExpr &Source);
  void deleteExpression(const clang::CXXDeleteExpr &Source);
  // lower/Calls.cpp
  ir::Value call(const clang::CallExpr &Source, const ir::Value &Result);
  void construct(const ir::Value &Place, const clang::CXXConstructExpr &Source);
  /// The \p Count objects from \p First on; without a count, the one that is there.
  void constructEach(const ir::Value &First, const ir::Value &Count,
                     const clang::CXXConstructExpr &Source);
  ir::Value dispatch(Call &Site);
  ir::Value passAs(clang::QualType Ty, const Operand &Given);
  ir::Value plainCall(Call &Site);
  ir::Value trivialMember(Call &Site);

  UnitLowering &Unit;
  ir::Function &Out;
  RegionNumbering &Numbering;
  ir::Stmts *Current;
  const clang::FunctionDecl *Lowered = nullptr;
  llvm::DenseMap<const clang::ValueDecl *, ir::Value> Addresses;
  /// Sizes of variable-length arrays, and the values that OpaqueValueExprs stand for.
  llvm::DenseMap<const clang::Expr *, ir::Value> Saved;
  ir::Value This, ReturnPlace;
  ir::Value Initialised; ///< What `this` means in a default member initialiser.
  ir::Value CopiedIndex; ///< What an ArrayInitIndexExpr stands for.
  std::vector<Cleanup> Cleanups, Temporaries;
  JumpTarget Return, Break, Continue;
  llvm::DenseMap<const clang::Stmt *, JumpTarget> Labels; ///< Those that can be reached from here.
  llvm::DenseMap<int64_t, unsigned> Jumps;                ///< How many exits name each label.
  int64_t NextLabel = 1;
  unsigned ParallelLoops = 0;
  bool NextLoopIsAssociated = false;
};

} // namespace offload::frontend
