#include "analyzer/evaluate/startup/Library.h"

namespace offload::evaluate::startup {

using enum ir::Routine;

std::optional<size_t> changedStream(ir::Routine Called) {
  if (Called == Open)
    return 2;
  if (Called == Insert || Called == ParseOptions)
    return 0;
  const bool OnlyAsks = llvm::is_contained({IsOpen, HasState, Tell, Contents}, Called);
  return Called >= OpenText && Called <= LoseStream && !OnlyAsks ? std::optional(0) : std::nullopt;
}

bool Library::takesInput() const {
  return Called == NextOption || Called == Token ||
         (Called >= ReadCharacter && Called <= ScanStream);
}

bool Library::parses() const {
  return llvm::is_contained({Compare, ParseNumber, Scan, Find, Slice, Lookup}, Called);
}

std::optional<Datum> Library::compute() {
  auto Known = [](bool Holds) { return Holds ? Answer(Datum()) : std::nullopt; };
  switch (Called) {
  case Length:
    if (const auto Text = text(0))
      return Datum::integer(std::ssize(*Text));
    return std::nullopt;
  case Compare:
    return compare();
  case ParseNumber:
    return parseNumber();
  case Scan:
    if (auto Text = text(0))
      return scan(*Text);
    return std::nullopt;
  case Find:
    return find();
  case Slice:
  case Splice:
    return splice();
  case Format:
    return format();
  case Write:
    return write();
  case Duplicate:
    if (const auto Text = text(0))
      return duplicate(*Text);
    return std::nullopt;
  case Token:
    return token();
  case CharacterClasses:
    return characterClasses();
  case Unshare:
    return unshare();
  case Reread:
    return reread();
  case Open:
    return open();
  case OpenText:
    return openText();
  case IsOpen:
  case HasState:
  case ClearState:
  case Seek:
  case Tell:
  case ReadCharacter:
  case ReadLine:
  case ReadWord:
  case ReadScalar:
  case ReadBlock:
  case ScanStream:
  case Append:
  case Contents: {
    std::optional<Stream> Own = stream();
    const Answer Result = Own ? onStream(*Own) : std::nullopt;
    return Result && (!changedStream(Called) || save(*Own)) ? Result : std::nullopt;
  }
  case LoseStream:
    return std::nullopt;
  case NextOption:
    return nextOption();
  case NewTable:
  case Lookup:
  case Insert:
  case Remember:
  case Recall:
    return onTable();
  case NewOption:
  case SetFallback:
  case DeclareOption:
  case DeclareOperand:
    return declare();
  case ParseOptions:
    return parseOptions();
  case SetVariables:
    return setVariables();
  case Rank:
  case Ranks: {
    Datum Own = Datum::integer(Called == Rank ? 0 : 1);
    Own.Origin = Walk.Values.origin(Where, "is that of a run as one process");
    Memory.store(argument(0), ir::IntType, Own);
    return Datum();
  }
  case Devices: {
    Datum One = Datum::integer(1);
    One.Origin = Walk.Values.origin(Where, "is that of a run with one device");
    Memory.store(argument(0), ir::IntType, One);
    return Datum();
  }
  case IsRoot:
    return Known(Walk.StartUp.isFirstProcess() && number(0) == 0);
  case IsAlone:
    return Known(Walk.StartUp.isOnlyProcess());
  }
  return std::nullopt;
}

} // namespace offload::evaluate::startup
