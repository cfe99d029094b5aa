//===- Routines.h - What a program's start asks of its libraries ----------===//
//
// Sizes arrive as text: from the command line, or from an input deck. The models
// of C's and C++'s strings, streams and option parsers all reduce to these
// routines, which the start-up interpreter computes where it knows the text.
//
// A TextCall statement holds one in its Number. If the routine is computed, the
// statement's Body runs next. If not, its result is unknown and Other runs, which
// must say all that the real function may do.
//
// A text is the address of a C string. A stream is the address of a FILE or of a
// C++ stream. A negative length, limit or position stands for none.
//
//===----------------------------------------------------------------------===//

#pragma once

#include <cstdint>

namespace offload::ir {

enum class Routine : uint8_t {
  // These have no effects but on their arguments.
  Length,  ///< (text)
  Compare, ///< (text, text, limit, whether case is ignored)
  /// (text, place for the end or null, base, whether it throws without a number)
  ParseNumber,
  Scan, ///< (text, format, places...) As sscanf.

  /// (text, text or character, position, Search) The match's index, or its address.
  Find,
  Slice,            ///< (text, position, length) A new text.
  Splice,           ///< (text, position, length, text, character or number) A new text.
  Format,           ///< (format, values...) A new text, as from sprintf.
  Write,            ///< (buffer, text, limit, whether it always ends in a NUL)
  Duplicate,        ///< (text) A copy on the heap.
  Token,            ///< (text or null, separators, place for the rest or null) As strtok_r.
  CharacterClasses, ///< The address of a pointer to glibc's table for isalpha and its kin.
  /// (string object) Gives it characters of its own, before they are written.
  Unshare,
  /// (string object) Takes its text from its characters, which may have been written.
  Reread,

  Open,          ///< (name, mode, stream or null) Without a stream, it gives a new one or null.
  OpenText,      ///< (stream, text, whether it keeps its state)
  IsOpen,        ///< (stream)
  HasState,      ///< (stream, StreamState) Whether any of these bits is set.
  ClearState,    ///< (stream)
  Seek,          ///< (stream, offset, origin as for fseek, whether a failed stream moves)
  Tell,          ///< (stream)
  ReadCharacter, ///< (stream, whether it is consumed)
  ReadLine,      ///< (stream, delimiter, limit, whether the delimiter is kept) A text, or null.
  ReadWord,      ///< (stream) A text, or null.
  ReadScalar,    ///< (stream, place) Of the statement's type, as by `>>`.
  ReadBlock,     ///< (stream, buffer, bytes of an item, items) The items that were read.
  ScanStream,    ///< (stream, format, places...) As fscanf.
  Append,        ///< (stream, text, character or number)
  Contents,      ///< (stream) Its whole text.
  LoseStream,    ///< (stream) Never computed: something else is done to the stream.

  /// (count, words, letters, long options or null, place for their index or null, whether one dash
  /// starts a long option, place for the value, place for the position) As getopt_long.
  NextOption,

  // A table maps texts to addresses. It is kept with an object of the program's.
  NewTable, ///< (table, table to copy or null, bytes at each address)
  Lookup,   ///< (table, key) An address, or null.
  Insert,   ///< (table, key, address)
  Remember, ///< (object, address) Such as the entry that an iterator stands at.
  Recall,   ///< (object)

  // For libraries that are told of each option, and then parse the whole command line.
  /// (variable or null, a value of its type, whether it is a switch) How an option's value is kept.
  /// The variable of a text is a string object.
  NewOption,
  SetFallback,    ///< (option, value, whether it is for an option that is named without a value)
  DeclareOption,  ///< ("long,s", option or null if it takes no value)
  DeclareOperand, ///< (long name, count) Words that are no options are its values.
  ParseOptions,   ///< (table) Enters the address of each value under the option's long name.
  SetVariables,   ///< (table) Copies the values to the options' variables.

  Rank,    ///< (place) Of this process among those that run the program.
  Ranks,   ///< (place)
  IsRoot,  ///< (rank) Computed only if this process has that rank.
  IsAlone, ///< Computed only if there is no other process.
  Devices, ///< (place) How many the program can use.
};

/// Bits that say how Routine::Find searches.
enum Search : uint8_t {
  Backward = 1,
  AnyOf = 2,  ///< For any of the characters, not for their sequence.
  NoneOf = 4, ///< For any other character.
  OrEnd = 8,  ///< Without a match, the answer is the text's end.
};

enum StreamState : uint8_t { AtEnd = 1, Failed = 2, NotOpen = 4 };

} // namespace offload::ir
