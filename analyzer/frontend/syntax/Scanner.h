//===- Scanner.h - What device code takes from outside --------------------===//
//
// A host object stays on the host, so a kernel uses locals for its members. A
// call that needs the object itself is written out if its function is a single
// `return`: a(i, j) becomes a_data[i * a_cols + j]. A longer function gets a
// copy that takes those locals as parameters.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/syntax/Blocks.h"
#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

class Scanner {
public:
  /// \p Code is a statement of \p Fn, or its whole body if that is called on the device.
  Scanner(const Body &Fn, const clang::Stmt &Code);

  /// Visits all of the code.
  void scan();

  // Headers.cpp
  /// Turns `i + 1 < n` into `i < n - 1`.
  void moveMargin(const Counting &Counts);
  /// Gives \p Loop a header that sets and steps its counter, and nothing else.
  void completeHeader(const clang::Stmt &Loop, const Counting &Counts);

  // Algorithms.cpp
  std::optional<ir::AlgorithmCall> writeOut(const clang::CallExpr &Call);

  // Blocks.cpp
  std::optional<ir::AlgorithmCall> writeOut(const clang::CallExpr &Call, const Block &Whole);

  ir::DeviceCode finish() &&;

  llvm::DenseMap<const clang::Stmt *, std::string> Indexes; ///< Of the loops that got one.

private:
  struct Role {
    bool Written = false;
    bool Enclosed = false; ///< Brackets or commas make parentheses around it needless.
    bool ByReference = false;
  };
  using Rewordings = std::map<ir::TextRange, ir::Wording>;
  /// A call that is being written out, or whose function is being copied.
  struct Frame {
    Frame *Outer = nullptr;
    const clang::FunctionDecl *Callee = nullptr;
    llvm::ArrayRef<const clang::Expr *> Arguments;
    NamePath Self; ///< Its Text is what stands before a member: "a.", or nothing for `this`.
    unsigned Line = 0;
    Rewordings Reworded;
    bool IsCopy = false;
    llvm::SmallPtrSet<const clang::Decl *, 4>
        Dropped;                     ///< A copy's parameters that are host objects.
    std::vector<std::string> Passed; ///< The names that a copy takes instead.
  };

  // DeviceCode.cpp
  void noteDeclarations(const clang::Stmt &Source);
  void refuse(const clang::Stmt &At, std::string Why);
  bool isOuter(const NamePath &Path) const;
  void noteUse(ir::Named Name, ir::DeviceCode::Use As);
  void useWholeRecord(const NamePath &Member, const clang::Expr &Source, bool Written);
  bool addUse(const clang::Expr &Source, const clang::Expr &Tokens, Role As);
  bool addRowUse(const clang::ArraySubscriptExpr &Row);
  bool addVectorRowUse(const clang::Expr &Row);
  bool isNameOfRow(const clang::VarDecl &Variable) const;
  bool addContainerUse(const clang::CallExpr &Call);
  void addCallee(const clang::Stmt &Call, const clang::FunctionDecl *Callee);
  void visitCall(const clang::CallExpr &Call, Role As);
  bool staysNamed(const clang::Expr &Object) const;
  bool isSizeOf(const clang::Stmt &Source);
  void visit(const clang::Stmt *Source, Role As);

  // Matrices.cpp
  bool addMatrixUse(const clang::CallExpr &Call);

  // Rewording.cpp
  bool reword(std::optional<ir::TextRange> Tokens, ir::Wording New);
  ir::Wording wordingOf(const clang::Stmt &Source);
  ir::Wording operandOf(const clang::Expr &Source, clang::QualType Wanted, bool Enclosed);
  /// The number of elements in \p Container, which has a path.
  ir::Wording sizeOf(const clang::Expr &Container);
  /// A name for the counter of \p Loop that hides nothing.
  std::string newIndex(const clang::Stmt &Loop);

  // Headers.cpp
  bool indexRange(const clang::CXXForRangeStmt &Loop);
  bool indexRangeInCopy(const clang::CXXForRangeStmt &Loop);
  ir::Wording indexedHeader(const clang::Expr &Range, const std::string &Index);
  bool indexIterator(const clang::ForStmt &Loop);

  // Algorithms.cpp
  /// An iterator as an array and a place in it.
  struct Position {
    ir::Wording Array, Offset; ///< Offset is empty at the start.

    /// The elements up to \p End, if that is in the same array.
    std::optional<ir::Wording> distanceTo(const Position &End) const;
    /// Its subscript after \p Index steps.
    ir::Wording after(llvm::StringRef Index) const;
    ir::Wording elementAfter(llvm::StringRef Index) const;
  };
  std::optional<Position> positionOf(const clang::Expr &Iterator);
  std::optional<ir::Wording> invariantOf(const clang::Expr &Value, clang::QualType Wanted,
                                         bool Enclosed);
  std::optional<ir::Wording> functionOf(const clang::Expr &Callable);

  static ir::Wording headerOf(const std::string &Index, const ir::Wording &Count);

  // Blocks.cpp
  std::optional<Position> startOfBlock(const clang::Expr &Array, clang::QualType Element);
  std::optional<ir::Wording> elementsIn(const clang::Expr &Bytes, clang::QualType Element);

  // Macros.cpp
  bool hidesMember(const clang::Expr &Source) const;
  bool writeOutMacro(const clang::Expr &Source, Role As);

  // Expansion.cpp
  std::optional<NamePath> pathAtLoop(const clang::Expr &Source, const Frame *Within) const;
  std::optional<NamePath> ownerOf(const clang::Expr &Object, const Frame *Within) const;
  bool needsHost(const clang::Expr &Operand) const;
  /// None if the object of a method has no name at the loop. \p OnHostObject is set if that object
  /// cannot go to the device.
  std::optional<Frame> frameOf(const clang::CallExpr &Call, const clang::FunctionDecl &Callee,
                               bool &OnHostObject) const;
  bool expand(const clang::CallExpr &Call, Role As);
  bool fillInParameter(const clang::Stmt &Source, Role As);

  // Helpers.cpp
  bool callCopy(const clang::CallExpr &Call);
  void addHelper(const clang::CallExpr &Call, Frame &Copy);

  // Asides.cpp
  bool isFlag(const clang::Expr &Test, std::vector<std::string> &Names) const;
  bool addAside(const clang::Stmt &Source);

  // Patterns.cpp
  bool addMessage(const clang::Stmt &Source);
  bool addErrorCheck(const clang::Stmt &Source);
  void findArgExtreme();

  const Body &Fn;
  const clang::Stmt &Code;
  const bool IsCallee;
  const unsigned Start; ///< The offset of Code.
  llvm::DenseSet<const clang::Decl *> Inside;
  const llvm::DenseSet<const clang::VarDecl *> Assigned; ///< By Code itself.
  Frame *Current = nullptr;
  ir::DeviceCode Found;
  Rewordings Reworded; ///< Of Code itself.
  /// While a macro is written out, the names for those parts that have no text of their own.
  llvm::DenseMap<const clang::Stmt *, std::string> *InMacro = nullptr;
};

ir::Wording join(std::initializer_list<ir::Wording> Parts);
inline ir::Wording text(const llvm::Twine &Literal) { return {ir::Word{Literal.str()}}; }
inline ir::Wording word(llvm::StringRef Name) { return {ir::Word{Name.str(), /*IsName=*/true}}; }

/// Whether \p Function, or one that it calls, uses a global that a device does not have.
bool usesHostGlobal(const clang::FunctionDecl &Function);

std::optional<unsigned> parameterIndex(const clang::Decl *Variable,
                                       const clang::FunctionDecl &Function);

} // namespace offload::frontend::syntax
