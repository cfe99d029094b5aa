//===- Library.h - The routines of ir/Routines.h, on known text -----------===//
//
// A stream keeps its text, its position and its state in slots of the program's
// own memory. So the evaluator's branches, and code that is not followed, lose
// track of a stream just as they do of any variable.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/startup/Store.h"
#include "analyzer/ir/Routines.h"

namespace offload::evaluate::startup {

constexpr llvm::StringLiteral LibraryPrefix = "library ", CursorSlot = "library position",
                              StateSlot = "library state", ClusterSlot = "library letter";
/// Whether \p Slot is the interpreter's own, and no data of the program's.
inline bool isLibraryState(llvm::StringRef Slot) { return Slot.starts_with(LibraryPrefix); }
/// The slots of a string object.
constexpr llvm::StringLiteral TextSlot = "c_str()", DataSlot = "data()", SizeSlot = "size()";
/// The operand of \p Called that is a stream which it changes, if any.
std::optional<size_t> changedStream(ir::Routine Called);

/// One call of a routine.
class Library {
public:
  Library(Evaluator &Walk, Store &Memory, const ir::Stmt &Call, llvm::ArrayRef<Datum> Arguments,
          const Location &Where)
      : Walk(Walk), Memory(Memory), Call(Call), Called(static_cast<ir::Routine>(Call.Number)),
        Arguments(Arguments), Where(Where) {}

  /// The result, or nothing if an argument is not known well enough.
  std::optional<Datum> compute();
  /// For a call that was not computed.
  void loseStream();
  /// Whether it moves on through a file or the command line.
  bool takesInput() const;
  /// Whether it recognises a word or reads a number.
  bool parses() const;

private:
  using Answer = std::optional<Datum>;
  struct Stream {
    Datum Object, Cursor;
    int64_t State = 0;
    llvm::StringRef Rest;
    bool IsCut = false; ///< The file goes on after Rest.
  };
  struct Option;
  using Entries = std::vector<std::pair<llvm::StringRef, Datum>>;
  /// A bit of a stream's state: what is written to it replaces the text that it was given.
  static constexpr int64_t HasFirstText = 64;

  Datum argument(size_t Index) const {
    return Index < Arguments.size() ? Arguments[Index] : Datum();
  }
  std::optional<llvm::StringRef> text(size_t Index) { return Memory.textAt(argument(Index)); }
  std::optional<int64_t> number(size_t Index) const {
    return argument(Index).isInteger() ? std::optional(argument(Index).Number) : std::nullopt;
  }

  // Strings.cpp
  std::optional<std::string> printed(size_t Index);
  Answer compare();
  Answer find();
  Answer splice();
  Answer write();
  Datum duplicate(llvm::StringRef Text);
  Answer token();
  Answer characterClasses();
  Answer unshare();
  Answer reread();
  // Formats.cpp
  std::optional<Datum> consumeNumber(llvm::StringRef &Text, ir::Type Ty, int Base);
  Answer parseNumber();
  Answer scan(llvm::StringRef &Text);
  Answer format();
  // Streams.cpp
  std::optional<Stream> stream();
  Datum start(const Datum &Object, const Datum &Text, int64_t State);
  bool save(const Stream &Moved);
  Answer open();
  Answer openText();
  Answer onStream(Stream &Own);
  Answer seek(Stream &Own);
  Answer readLine(Stream &Own);
  Answer extract(Stream &Own);
  Answer readBlock(Stream &Own);
  // Options.cpp
  Datum wordAt(int64_t Position);
  std::optional<Option> longOption(const Datum &Word, size_t Dashes);
  std::optional<Option> shortOption(const Datum &Word, int64_t Letter);
  Answer nextOption();
  // Tables.cpp
  std::optional<Entries> entriesOf(const Datum &Table);
  void setEntries(const Datum &Table, const Entries &All, size_t FirstNew = 0);
  Answer onTable();
  // DeclaredOptions.cpp
  Answer declare();
  std::optional<Entries> givenOptions(const Entries &Declared);
  ir::Type typeOfOption(const Datum &Kept);
  void storeOption(const Datum &Place, ir::Type Ty, const Datum &New);
  Answer parseOptions();
  Answer setVariables();

  Evaluator &Walk;
  Store &Memory;
  const ir::Stmt &Call;
  ir::Routine Called;
  llvm::ArrayRef<Datum> Arguments;
  Location Where;
};

} // namespace offload::evaluate::startup
