//===- Syntax.h - What a rewrite must know of the source as written -------===//
//
// The IR says what code does. An edit also needs where its statements end, what
// a name means at some place, and which tokens to replace. Only a rewrite asks,
// so the front end answers from a parse of its own and nothing here is cached.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>
#include <optional>
#include <vector>

namespace offload::ir {

/// The bytes [Begin, End) of a file.
struct TextRange {
  unsigned Begin = 0, End = 0;

  bool holds(unsigned Offset) const { return Begin <= Offset && Offset < End; }
  auto operator<=>(const TextRange &) const = default;
};

/// A method that a class needs so that a private member can be named outside it.
struct Getter {
  Location ClassEnd;
  std::string Definition;
};

/// A variable, or a way from one through members and accessors: "grid->u", "v.size()".
struct Named {
  enum class Shape : uint8_t { Scalar, Pointer, Array, Container, Other };

  std::string Text;
  std::string Spelled; ///< Text, with a call in place of each private member.
  std::vector<Getter> Getters;
  Location Global;         ///< For a variable of the file or a namespace, its first declaration.
  bool IsExternal = false; ///< Other files can name it.
  /// Its size if it is a number or a record of numbers; for a pointer, that of such a record.
  int64_t PlainBytes = 0;
  Shape Kind = Shape::Other;
  bool IsVariable = false; ///< A clause can name it as it is.
  bool IsReference = false;
  /// Declares a local for a scalar's value, or for the address of the others' elements, around its
  /// name: "double (*" and ")[8]".
  std::string TypeBefore, TypeAfter;
  std::string Address;               ///< What gives a container's address: ".data()".
  std::vector<int64_t> ElementBytes; ///< For each subscript; 0 where it is only known at run time.
  std::string Count;                 ///< Its elements, in the words of its allocation, if known.

  /// How often it has been given a value on the way to the place, as far as this function shows.
  unsigned Definitions = 0;
  unsigned Swaps = 0;         ///< The definitions, after the first, that only copy another name.
  unsigned LastDefinedOn = 0; ///< A line; the greatest there is if a loop around changes it.
  bool IsCounter = false;     ///< Of a loop around the place that steps by one.
};

/// Consecutive statements of one block.
struct Statements {
  TextRange Over;
  unsigned Count = 1;
  bool IsBareBody = false; ///< The body of a loop or branch, without braces.
  bool Leaves = false;     ///< Control may jump out of them.
  bool Declares = false;   ///< Braces around them would hide a declaration.
  /// The ways out, if all are `return` statements.
  std::vector<Statements> Returns;
  unsigned TestEnd = 0; ///< If the first is an `if`, where its condition ends.
};

/// A function that device code calls, and that the user wrote.
struct Callee {
  std::string Name;
  Location Defined;           ///< The whole definition; empty if it is in another file.
  bool NeedsDirective = true; ///< Not a method or a template: compilers see those by themselves.
};

/// Code in which the names of host objects are still to be replaced.
struct Word {
  std::string Text;
  bool IsName = false; ///< The Text of a Named.
};
using Wording = std::vector<Word>;

/// A loop, or a function that one calls.
struct DeviceCode {
  /// Of something that is declared outside it.
  struct Use {
    Named Name;
    std::optional<TextRange> Tokens; ///< Nothing inside a macro's body or a function's.
    bool CanBeRenamed = false;
    unsigned Line = 0;
    bool Written = false;
    bool Subscripted = false; ///< With a subscript that varies, or as part of a sum.
    bool ByReference = false; ///< It is passed so.
  };

  std::optional<Remark> Obstacle;
  std::vector<std::string> Counters; ///< Of the nested loops that OpenMP could collapse.
  std::vector<Use> Uses;
  /// Each name of a use, and what OpenMP or a device needs in another form: a range `for`, or a
  /// call that reaches into a host object. None is inside another.
  std::map<TextRange, Wording> Reworded;
  std::vector<std::pair<Statements, Wording>> Prefaces; ///< Lines that must come before these.
  std::vector<Callee> Callees;
  std::vector<Statements> Updates; ///< Those that `omp atomic` can stand before.
};

/// Places are in the body of a function.
class Syntax {
public:
  virtual ~Syntax() = default;

  virtual llvm::StringRef textOf(llvm::StringRef File) = 0;
  /// What \p Name means just before \p At. Nothing if it is not visible or not accessible there.
  virtual std::optional<Named> lookUp(const Location &At, llvm::StringRef Name) = 0;
  virtual bool isUnused(const Location &At, llvm::StringRef Identifier) = 0;
  /// Those of \p Names, pointers or containers that get swapped, through which the code \p Over may
  /// reach an element.
  virtual std::vector<std::string> usedAmong(const Location &At, TextRange Over,
                                             llvm::ArrayRef<std::string> Names) = 0;
  /// The fewest statements that hold both places.
  virtual std::optional<Statements> statementsOver(const Location &First, const Location &Last) = 0;
  /// The loop that starts at \p At.
  virtual DeviceCode loopAt(const Location &At) = 0;
  /// The definition of \p Called and its body, whichever file has them.
  virtual std::pair<Callee, DeviceCode> bodyOf(const Callee &Called) = 0;
};

} // namespace offload::ir
