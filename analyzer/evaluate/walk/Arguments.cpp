#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/ir/Build.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/Sequence.h"

namespace offload::evaluate {

std::optional<llvm::StringRef> ArgumentWalk::textAt(const Value &Pointer) {
  const auto At = Objects.only(Pointer);
  const auto Offset = At ? Tree.Sizes.apply(At->Offset).smallConstant() : std::nullopt;
  if (!Offset || !At->Object->Text)
    return std::nullopt;
  return At->Object->Text->substr(*Offset).split('\0').first;
}

/// A bit for each argument that \p Function does not write through.
static uint64_t readOnlyArguments(llvm::StringRef Function) {
  if (Function.starts_with("strto"))
    return 0b1;
  return Function == "sscanf" || Function.starts_with("getopt") ? 0b11 : ~uint64_t{0};
}

void ArgumentWalk::textCall(const ir::Stmt &Subject) {
  const auto Arguments = llvm::map_to_vector(
      Subject.Operands, [&](const ir::Value &Operand) { return Walk.Values.evaluate(Operand); });
  std::optional<Value> Computed = computeText(Subject, Arguments);
  if (!Computed) {
    Walk.Unseen.opaque({.Kind = ir::Obstacle::HostLibrary,
                        .Reason = "calls the library function '" + Subject.Text.str() + "'"},
                       Arguments, readOnlyArguments(Subject.Text));
    Computed = Walk.Values.unknown(Subject.Ty, Subject.Text + "()");
  }
  if (Subject.Result >= 0)
    Walk.Variables.setLocal(Subject.Result, *Computed);
}

/// Consumes the number that \p Text begins with. An integer stays a size, with that value.
std::optional<Value> ArgumentWalk::parseNumber(llvm::StringRef &Text, ir::Type Ty, int Base) {
  const std::string Terminated = Text.str();
  char *End = nullptr;
  Value Parsed;
  if (Ty.isFloating()) {
    Parsed.Sym = Names.real(std::strtod(Terminated.c_str(), &End));
  } else {
    Parsed.Sym = Names.external(Text, Ty, 0, Walk.Here);
    Tree.Sizes.bind(Parsed.Sym, {Integer(std::strtoll(Terminated.c_str(), &End, Base)),
                                 {Walk.Here, "is parsed from --argv here"}});
  }
  if (End == Terminated.c_str())
    return std::nullopt;
  Text = Text.drop_front(End - Terminated.c_str());
  return Parsed;
}

std::optional<Value> ArgumentWalk::computeText(const ir::Stmt &Subject,
                                               llvm::ArrayRef<Value> Arguments) {
  const llvm::StringRef Name = Subject.Text;
  if (Name.starts_with("getopt"))
    return nextOption(Arguments, Name == "getopt_long");
  auto Text = Arguments.empty() ? std::nullopt : textAt(Arguments[0]);
  if (!Text)
    return std::nullopt;
  if (Name == "strlen")
    return Value{static_cast<int64_t>(Text->size())};

  if (Name.starts_with("ato") || Name.starts_with("strto") || Name == "stoll") {
    const size_t Length = Text->size();
    const auto Base = Arguments.size() < 3 ? 10 : Arguments[2].Sym.smallConstant();
    if (!Base)
      return std::nullopt;
    const std::optional<Value> Number = parseNumber(*Text, Subject.Ty, static_cast<int>(*Base));
    if (!Number && Name == "stoll") // It throws.
      return std::nullopt;
    Value Parsed = Number.value_or(Value{Subject.Ty.isFloating() ? Names.real(0) : 0});
    if (auto End = Arguments.size() > 1 ? Objects.only(Arguments[1]) : std::nullopt)
      Walk.Accesses.store(*End, ir::PointerType,
                          {Arguments[0].Sym + static_cast<int64_t>(Length - Text->size())});
    return Parsed;
  }

  const auto Other = Arguments.size() > 1 ? textAt(Arguments[1]) : std::nullopt;
  if (!Other)
    return std::nullopt;
  if (Name == "sscanf")
    return scanText(*Text, *Other, Arguments.drop_front(2));
  const auto Limit = Arguments.size() > 2 ? Arguments[2].Sym.smallConstant() : INT64_MAX;
  if (!Limit)
    return std::nullopt;
  const llvm::StringRef Left = Text->take_front(*Limit), Right = Other->take_front(*Limit);
  return Value{Name == "strcasecmp" ? Left.compare_insensitive(Right) : Left.compare(Right)};
}

std::optional<Value> ArgumentWalk::scanText(llvm::StringRef Text, llvm::StringRef Format,
                                            llvm::ArrayRef<Value> Places) {
  int64_t Scanned = 0;
  while (!(Format = Format.ltrim()).empty()) {
    Text = Text.ltrim();
    if (!Format.consume_front("%")) {
      if (!Text.consume_front(Format.take_front()))
        break;
      Format = Format.drop_front();
      continue;
    }
    const llvm::StringRef Length =
        Format.take_while([](char Next) { return Next == 'l' || Next == 'z'; });
    Format = Format.drop_front(Length.size());
    const auto At = Places.empty() ? std::nullopt : Objects.only(Places.consume_front());
    if (Format.empty() || !llvm::StringRef("diufge").contains(Format.front()) || !At)
      return std::nullopt;
    const ir::Type Ty{llvm::StringRef("diu").contains(Format.front()) ? ir::TypeKind::Signed
                                                                      : ir::TypeKind::Float,
                      static_cast<uint16_t>(Length.empty() ? 4 : 8)};
    auto Parsed = parseNumber(Text, Ty, Format.front() == 'i' ? 0 : 10);
    Format = Format.drop_front();
    if (!Parsed)
      break;
    Walk.Accesses.store(*At, Ty, *Parsed);
    ++Scanned;
  }
  return Value{Scanned};
}

/// Nothing if \p Table is not known, lacks \p Name, or has it set a flag.
std::optional<ArgumentWalk::LongOption> ArgumentWalk::findLongOption(const Value &Table,
                                                                     llvm::StringRef Name) {
  // struct option { const char *name; int has_arg; int *flag; int val; }
  constexpr int64_t NameAt = 0, HasArgumentAt = 8, FlagAt = 16, CodeAt = 24, EntryBytes = 32;
  constexpr int64_t RequiredArgument = 1;
  int64_t Entry = 0;
  auto Field = [&](int64_t Offset, ir::Type Ty) {
    auto At = Objects.only({Table.Sym + EntryBytes * Entry + Offset});
    return At ? Mem.peek(*At, Ty) : Value();
  };
  while (textAt(Field(NameAt, ir::PointerType)).value_or(Name) != Name)
    ++Entry;
  if (!textAt(Field(NameAt, ir::PointerType)) || Field(FlagAt, ir::PointerType).Sym != 0)
    return std::nullopt;
  const bool TakesValue = Field(HasArgumentAt, ir::IntType).Sym == RequiredArgument;
  return LongOption{Field(CodeAt, ir::IntType).Sym, TakesValue};
}

/// As glibc's getopt does once the options are used up. Returns the first operand's new position.
int64_t ArgumentWalk::moveOperandsLast(const Value &Table) {
  auto Order = llvm::to_vector(llvm::seq<int64_t>(1, std::ssize(*Given.Argv) + 1));
  std::ranges::stable_partition(Order, [&](int64_t Word) { return !SkippedWords.contains(Word); });
  int64_t Position = 1;
  for (const int64_t Word : Order) {
    if (const auto At = Objects.only({Table.Sym + ir::PointerType.Bytes * Position});
        At && Word != Position)
      Walk.Accesses.store(
          *At, ir::PointerType,
          {Walk.Variables.constantObject(intern((*Given.Argv)[Word - 1]), /*IsText=*/true)
               .address()});
    ++Position;
  }
  return Position - std::ssize(std::exchange(SkippedWords, {}));
}

/// getopt(argc, argv, letters[, table, index]), followed by the addresses of optarg and optind.
std::optional<Value> ArgumentWalk::nextOption(llvm::ArrayRef<Value> Arguments, bool Long) {
  // In a loop that is not unrolled, one call stands for all.
  if (!Given.Argv || !Mem.Open.empty() || Arguments.size() != (Long ? 7U : 5U))
    return std::nullopt;
  const auto Letters = textAt(Arguments[2]);
  const auto Argument = Objects.only(Arguments.end()[-2]),
             Position = Objects.only(Arguments.back());
  if (!Letters || Letters->starts_with("-") || !Argument || !Position)
    return std::nullopt;
  // Positions are those of --argv, which a subcommand's argv + 1 does not share.
  if (const auto Table = Objects.only(Arguments[1]); Table && Table->Offset != 0)
    return std::nullopt;
  const Cell *Held = Mem.contents(*Position->Object).find(0, {});
  auto Next = Held ? Held->Holds.Sym.smallConstant() : 1;
  if (!Next)
    return std::nullopt;
  auto Word = [&] {
    return *Next >= 1 && std::cmp_less_equal(*Next, Given.Argv->size())
               ? llvm::StringRef((*Given.Argv)[*Next - 1])
               : "";
  };

  // As with glibc, options may follow operands unless the letters begin with '+'.
  while (!Letters->starts_with("+") && *Next >= 1 && *Next <= std::ssize(*Given.Argv) &&
         (Word().size() < 2 || !Word().starts_with("-")))
    SkippedWords.insert((*Next)++);

  llvm::StringRef Option = Word(), Attached;
  Expr Found = -1;
  bool TakesValue = false;
  if (Long && Option.size() > 2 && Option.consume_front("--")) {
    std::tie(Option, Attached) = Option.split('=');
    const std::optional<LongOption> Entry = findLongOption(Arguments[3], Option);
    if (!Entry)
      return std::nullopt;
    TakesValue = Entry->TakesValue;
    Found = Entry->Code;
  } else if (Option.size() > 1 && Option.consume_front("-")) {
    const size_t Known = Letters->find(Option.front());
    Attached = Option.drop_front();
    TakesValue = Known != llvm::StringRef::npos && Letters->substr(Known + 1).starts_with(":");
    const bool OmitsValue =
        TakesValue && Attached.empty() && Letters->substr(Known + 1).starts_with("::");
    if (Known == llvm::StringRef::npos || OmitsValue || (!TakesValue && !Attached.empty()))
      return std::nullopt;
    Found = Option.front();
  } else if (!SkippedWords.empty()) {
    Next = moveOperandsLast(Arguments[1]);
  }
  *Next += Found != -1;
  if (TakesValue && Attached.empty()) {
    Attached = Word();
    ++*Next;
  }
  Walk.Accesses.store(*Argument, ir::PointerType,
                      {Walk.Variables.constantObject(intern(Attached), /*IsText=*/true).address()});
  Walk.Accesses.store(*Position, ir::IntType, {*Next});
  return Value{Found};
}

/// Nothing, and no change, unless the loop's test is about the arguments and every trip is decided.
std::optional<Flow> ArgumentWalk::unrollOverArguments(const ir::Stmt &Subject) {
  if (!Given.Argv || !ArgumentCount || !Mem.Open.empty() || Subject.Kind != ir::StmtKind::Loop ||
      Subject.has(ir::Stmt::TestLast))
    return std::nullopt;
  const size_t Mark = Mem.mark(), FirstExit = Walk.Exits.size();
  const unsigned LandmarksBefore = Walk.Landmarks;
  bool OverArguments = false;
  for (const ir::Stmts *Part : {&Subject.Other, &Subject.Body})
    ir::forEachStmt(*Part, [&](const ir::Stmt &Statement) {
      OverArguments |=
          Statement.Kind == ir::StmtKind::TextCall && Statement.Text.starts_with("getopt");
    });

  ir::Block Effects;
  std::optional<Flow> Falls;
  Walk.into(Effects, 1, [&]() -> Flow {
    for (unsigned Trip = 0; Trip < MaxArgumentTrips && Walk.Landmarks == LandmarksBefore &&
                            Walk.Statements.run(Subject.Other) == 1;
         ++Trip) {
      const Expr Test = isTrue(Walk.Values.evaluate(Subject.Operands[0]).Sym);
      OverArguments |= contains(Test, *ArgumentCount);
      const Expr Decided = Walk.Statements.decide(Test);
      if (!OverArguments || !Decided.constant())
        break;
      Walk.Unrolling = true;
      const Flow Continues = Decided == 0 ? 0 : Walk.Statements.run(Subject.Body);
      if (Continues == 0)
        Falls = Decided == 0 ? 1 : 0;
      if (Continues != 1)
        break;
    }
    return 1;
  });
  Walk.Unrolling = Falls.has_value();
  if (!Falls) {
    Mem.rewind(Mark);
    Walk.Exits.resize(FirstExit);
    return std::nullopt;
  }
  llvm::move(Effects, std::back_inserter(*Walk.Out));
  return Falls;
}

Value ArgumentWalk::programArguments(const ir::Variable &Parameter) {
  if (!Parameter.Ty.isPointer()) {
    ArgumentCount = Names.external("argc", ir::IntType, 0, Parameter.Where);
    if (Given.Argv)
      Tree.Sizes.bind(*ArgumentCount, {Integer(static_cast<int64_t>(Given.Argv->size()) + 1),
                                       {{}, "is given by --argv"}});
    return {*ArgumentCount};
  }
  MemoryObject &Table = Mem.foreign(Parameter.Name.str(), MemoryObject::Spelled::Pointee, 0);
  Table.Indexed = Table.Quiet = true;
  Table.Public->Escapes = false;
  if (Given.Argv) {
    int64_t Offset = 0;
    auto Append = [&](const Expr &Pointer) {
      Mem.put(Table, {Offset, {}, ir::PointerType.Bytes, ir::PointerType, nullptr, {Pointer}});
      Offset += ir::PointerType.Bytes;
    };
    Append(Walk.Variables.constantObject(intern("program"), /*IsText=*/true).address());
    for (const std::string &Word : *Given.Argv)
      Append(Walk.Variables.constantObject(intern(Word), /*IsText=*/true).address());
    Append(0);
  }
  return {Table.address()};
}

bool ArgumentWalk::mentionsCount(const Expr &Condition) const {
  return ArgumentCount && contains(Condition, *ArgumentCount);
}

} // namespace offload::evaluate
