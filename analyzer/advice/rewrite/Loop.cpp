#include "analyzer/advice/rewrite/Loop.h"

#include "analyzer/advice/plan/Steps.h"

#include "llvm/Support/Regex.h"

namespace offload::advice::rewrite {
namespace {

using plan::quoted;
using plan::Refusal;
using polyhedral::Shared;
using Shape = ir::Named::Shape;
using Use = ir::DeviceCode::Use;

llvm::StringRef operatorOf(ir::Op Reduces) {
  using enum ir::Op;
  if (Reduces == Subtract)
    return "+";
  return llvm::is_contained({Add, Multiply, BitAnd, BitOr, BitXor, Min, Max}, Reduces)
             ? ir::spelling(Reduces)
             : "";
}

bool isLoopPragma(llvm::StringRef Words) {
  return (Words.starts_with("parallel for") || Words.starts_with("simd")) &&
         !Words.contains("ordered") && !Words.contains("safelen") && !Words.contains("linear");
}

bool isSharedLoop(llvm::StringRef Words) {
  return Words.starts_with("for") && isLoopPragma(("parallel " + Words).str());
}

/// What the clauses called \p Name list, in the \p Words of a directive.
std::vector<std::string> listedIn(llvm::StringRef Words, llvm::StringRef Name) {
  std::vector<std::string> Items;
  const llvm::Regex Clause(("[ ,)]" + Name + " ?\\(([^)]*)\\)").str());
  for (llvm::SmallVector<llvm::StringRef> Parts; Clause.match(Words, &Parts);
       Words = Words.drop_front(Parts.back().end() - Words.begin()))
    for (const llvm::StringRef Item : llvm::split(Parts.back(), ','))
      Items.push_back(Item.trim().str());
  return Items;
}

/// Sharing is the default, and a `shared` of a region would clash with a clause of its loop.
std::string withoutSharing(std::string Clauses) {
  const llvm::Regex Clause(",? ?(shared|default) ?\\([^)]*\\)");
  while (Clause.match(Clauses))
    Clauses = Clause.sub("", Clauses);
  return Clauses;
}

bool mentions(llvm::StringRef Text, llvm::StringRef Name) {
  return llvm::Regex("[^[:alnum:]_]" + llvm::Regex::escape(Name) + "[^[:alnum:]_]").match(Text);
}

const Shared *findNamed(llvm::ArrayRef<Shared> List, llvm::StringRef Name) {
  const auto *Found = llvm::find_if(
      List, [&](const Shared &Shared) { return bareName(Shared.Name) == bareName(Name); });
  return Found == List.end() ? nullptr : Found;
}

void addOnce(std::vector<std::string> &Into, const std::string &Name) {
  if (!llvm::is_contained(Into, Name))
    Into.push_back(Name);
}

void addOnce(std::vector<ir::Named> &Into, const ir::Named &One) {
  if (llvm::none_of(Into, [&](const ir::Named &Named) { return Named.Text == One.Text; }))
    Into.push_back(One);
}

class LoopReader {
public:
  LoopReader(ir::Syntax &Source, llvm::StringRef Text, const Subject &Function,
             const plan::Kernel &Proved)
      : Source(Source), Function(Function), Proved(Proved), Text(Text) {}

  std::variant<LoopText, Refusal> read() && {
    const ir::RegionMark &Mark = Proved.mark();
    Made.Where = Mark.Kind == ir::RegionKind::Loop ? Mark.Where : Proved.Loop->Where;
    Code = Source.loopAt(Made.Where);
    const auto Whole = Source.statementsOver(Made.Where, Made.Where);
    if (Code.Obstacle)
      return Refusal{*Code.Obstacle};
    if (!Whole || Whole->Leaves)
      return Refusal{{Made.Where, Whole ? "it can jump out" : "it has an attribute or a hint"}};
    Made.Whole = *Whole;
    Made.Collapse = std::min(Code.Counters.size(), Proved.Nest.size());
    readPragmas();
    for (const Use &Use : Code.Uses)
      addUse(Use);
    checkResults();
    for (const Location &Where : Proved.Atomic)
      addAtomic(Where);
    for (const ir::Callee &Callee : Code.Callees)
      addCallee(Callee);
    if (Why)
      return std::move(*Why);
    Made.Reworded = std::move(Code.Reworded);
    Made.Prefaces = std::move(Code.Prefaces);
    return std::move(Made);
  }

private:
  /// Only the first reason is kept. Line 0 stands for the loop's own.
  void refuse(unsigned Line, std::string Reason, std::string WouldChange = "") {
    Location Where = Made.Where;
    Where.Line = Line ? Line : Where.Line;
    if (!Why)
      Why = Refusal{{Where, std::move(Reason)}, std::move(WouldChange)};
  }

  /// Of a directive on the loop or around it. One that the compiler did not see has no say.
  void readPrivates(llvm::StringRef Words) {
    for (const std::string &Default : listedIn(Words, "default"))
      if (Default.ends_with("private"))
        refuse(0, "it has 'default(" + Default + ")'", "list the variables");
    if (!Proved.Nest.front()->DeclaredParallel)
      return;
    llvm::append_range(DeclaredPrivate, listedIn(Words, "private"));
    for (const std::string &Name : listedIn(Words, "firstprivate"))
      if (!llvm::is_contained(listedIn(Words, "lastprivate"), Name))
        DeclaredCopies.push_back(Name);
    if (!Made.Replaced.empty() && !DeclaredCopies.empty())
      refuse(0, "'#if' chooses among its directives, and one has 'firstprivate'");
  }

  /// The directive of an inner loop goes, so its variables become those of the whole kernel.
  void readInnerPrivates(const Pragma &Inner) {
    Location Next = Made.Where;
    Next.Begin = nextCode(Text, Inner.Lines.End);
    const auto Governed = Source.statementsOver(Next, Next);
    bool IsSeen = false;
    plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
      const auto *Loop = At.back()->as<ir::Loop>();
      IsSeen |= Loop && Loop->DeclaredParallel && Loop != Proved.Nest.front();
    });
    if (!Governed || !IsSeen)
      return;
    std::vector<std::string> Lost = listedIn(Inner.Words, "firstprivate");
    for (const std::string &Name : listedIn(Inner.Words, "private")) {
      const bool IsOutside =
          mentions(Text.slice(Made.Where.Begin, Inner.Lines.Begin), Name) ||
          mentions(Text.slice(Governed->Over.End - 1, Made.Whole.Over.End), Name);
      (IsOutside ? Lost : DeclaredPrivate).push_back(Name);
    }
    if (!Lost.empty())
      refuse(0, "a loop in it has its own copy of " + quoted(Lost.front()));
  }

  /// A parallel region that holds nothing but `omp for` loops can be one construct for each.
  bool dissolve(const Pragma &Region, ir::TextRange Block) {
    llvm::StringRef Clauses = Region.Words;
    if (!Clauses.consume_front("parallel") || isLoopPragma(Region.Words) ||
        Clauses.contains("copyin") || Clauses.contains("sections") || Text[Block.Begin] != '{')
      return false;
    Made.Dissolved = {{withOwnConditional(Text, Region.Lines)}};
    readPrivates(Region.Words);
    Location Next = Made.Where;
    unsigned Done = Block.Begin + 1;
    while (Text[Next.Begin = nextCode(Text, Done)] != '}') {
      const std::vector<Pragma> Own = findPragmas(Text, {Done, Next.Begin});
      const auto Loop = Source.statementsOver(Next, Next);
      if (!Loop || Own.size() != 1 || !isSharedLoop(Own.front().Words))
        return false;
      const auto [Before, After] = llvm::StringRef(Own.front().Words).split(" nowait");
      Made.Dissolved.push_back(
          {Own.front().Lines,
           ("parallel " + Before + After + withoutSharing(Clauses.str())).str()});
      Done = Loop->Over.End;
    }
    return true;
  }

  void readPragmas() {
    const ir::TextRange Own{startWithPragmas(Text, Made.Where.Begin), Made.Whole.Over.End};
    for (const Pragma &Pragma : findPragmas(Text, {Function.Code->Where.Begin, Own.End})) {
      const llvm::StringRef Words = Pragma.Words;
      if (Pragma.Lines.End <= Own.Begin) {
        Location Next = Made.Where;
        Next.Begin = nextCode(Text, Pragma.Lines.End);
        const auto Governed = Source.statementsOver(Next, Next);
        if (Governed ? !Governed->Over.holds(Made.Where.Begin) : isLoopPragma(Words))
          continue;
        if (!Governed || !dissolve(Pragma, Governed->Over))
          refuse(0, "it is inside 'omp " + Words.split(' ').first.str() + "'");
      } else if (Words.starts_with("atomic") && Pragma.Lines.Begin > Made.Where.Begin) {
        Made.Simd = false;
        Atomics.push_back(Pragma.Lines);
      } else if (isLoopPragma(Words) || (!Made.Dissolved.empty() && isSharedLoop(Words))) {
        if (Pragma.Lines.Begin < Made.Where.Begin)
          readPrivates(Words);
        else
          readInnerPrivates(Pragma);
        Made.Replaced.push_back(withOwnConditional(Text, Pragma.Lines));
      } else {
        refuse(0, "it has an 'omp " + Words.split(' ').first.str() + "' directive");
      }
    }
  }

  bool carries(llvm::StringRef Name) const {
    return llvm::any_of(Proved.Nest.front()->Carried, [&](const ir::CarriedScalar &CarriedScalar) {
      return CarriedScalar.Name == Name;
    });
  }

  bool textAssigns(llvm::StringRef Name) const {
    return llvm::any_of(Code.Uses, [&](const Use &Use) {
      return Use.Written && bareName(Use.Name.Text) == bareName(Name);
    });
  }

  /// Not if it is only written in a branch that constants rule out, or by a callee that could.
  bool mayBeWritten(const ir::Named &Variable) const {
    return !Variable.IsVariable || Variable.IsReference || carries(Variable.Text) ||
           llvm::none_of(Function.Code->Locals,
                         [&](const ir::Variable &Local) { return Local.Name == Variable.Text; }) ||
           writesUnnamed();
  }

  /// Whether it carries a scalar that its text does not assign, which may be another name for one.
  bool writesUnnamed() const {
    return llvm::any_of(Proved.Nest.front()->Carried, [&](const ir::CarriedScalar &Scalar) {
      return Scalar.Kind != ir::CarriedKind::Induction && !textAssigns(Scalar.Name);
    });
  }

  void addWrite(const Use &U) {
    const std::string &Name = U.Name.Text;
    if (llvm::is_contained(llvm::ArrayRef(Code.Counters).take_front(Made.Collapse), Name)) {
      if (llvm::any_of(Proved.Nest.front()->Carried, [&](const ir::CarriedScalar &Scalar) {
            return Scalar.Name == Name && Scalar.LiveAfter;
          }))
        refuse(0, "its counter " + quoted(Name) + " is used after it");
    } else if (llvm::is_contained(DeclaredCopies, Name)) {
      addOnce(Made.FirstPrivate, Name);
    } else if (const Shared *Sum = findNamed(Proved.Sharing->Reductions, Name);
               Sum && !operatorOf(Sum->Reduces).empty()) {
      if (const std::pair Clause(operatorOf(Sum->Reduces).str(), Name);
          !llvm::is_contained(Made.Reductions, Clause))
        Made.Reductions.push_back(Clause);
      // GCC 12 loses the lanes' parts of a variable whose address is taken, as by std::max.
      Made.Simd &= llvm::none_of(Code.Uses, [&](const Use &Other) {
        return Other.Name.Text == Name && Other.ByReference;
      });
    } else if (const Shared *Own = findNamed(Proved.Sharing->Private, Name)) {
      addOnce(Own->LiveAfter ? Made.LastPrivate : Made.Private, Name);
    } else if (llvm::is_contained(DeclaredPrivate, Name)) {
      addOnce(Made.Private, Name);
    } else if (mayBeWritten(U.Name)) {
      refuse(U.Line, "it changes " + quoted(Name) + " from trip to trip",
             "compute it from the counter");
    }
  }

  /// A scalar travels from the host with each launch, so it must not be part of a mapped array.
  bool isElement(const Use &Use) const {
    bool Found = false;
    plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      const Location &Where = At.back()->Where;
      Found |= Touch && !Touch->Scalar && Where.File == Made.Where.File && !Where.InMacro &&
               Use.Tokens->holds(Where.Begin);
    });
    return Found;
  }

  /// A record of numbers can travel with the launch, if nothing in the loop writes one.
  bool addRecord(const ir::Named &Record) {
    bool Writes = writesUnnamed();
    plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      Writes |= Touch && Touch->Write && Touch->Scalar;
      Writes |=
          Touch && !Touch->Scalar && bareName(Touch->At.Target->Name) == bareName(Record.Text);
    });
    if (Record.PlainBytes == 0 || Writes)
      return false;
    addOnce(Made.Records, Record);
    return true;
  }

  /// A callee finds a global number on the device if it is sent before each launch. Clang
  /// cannot send a static one.
  bool addForCallee(const Use &InCallee) {
    const auto Here = Source.lookUp(Made.Where, InCallee.Name.Text);
    if (InCallee.Written || InCallee.Name.Kind != Shape::Scalar || InCallee.Name.IsReference ||
        !Here || !Here->Global || !Here->IsExternal || Here->Global != InCallee.Name.Global ||
        carries(Here->Text))
      return false;
    addOnce(Made.ForCallees, *Here);
    return true;
  }

  bool isTouched(llvm::StringRef Array) const {
    bool Found = false;
    plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
      plan::forEachTouch(*At.back(), [&](const ir::Object *Target, bool) {
        Found |= bareName(Target->Name) == bareName(Array);
      });
    });
    return Found;
  }

  void addArrayUse(const Use &U) {
    const std::string &Name = U.Name.Text;
    const Shared *Own = findNamed(Proved.Sharing->Private, Name);
    if ((Own && Own->Array) ||
        (llvm::is_contained(DeclaredPrivate, Name) && U.Name.Kind == Shape::Array)) {
      if (U.Name.Kind != Shape::Array || !U.Name.IsVariable)
        refuse(U.Line, "every trip works in " + quoted(Name));
      addOnce(Made.Private, Name);
      return;
    }
    if (llvm::is_contained(Made.Private, Name) || llvm::any_of(Proved.Arrays, [&](auto *Array) {
          return bareName(Array->Name) == bareName(Name);
        }))
      return;
    if (U.Name.Kind == Shape::Array && U.Name.IsVariable && !U.Name.IsReference && !isTouched(Name))
      addOnce(Made.Idle, U.Name);
    else if (llvm::any_of(Code.Uses, [&](const Use &Other) {
               return Other.Name.Text == Name && Other.Subscripted;
             }))
      Made.NamesItsArrays = false;
    else if (U.Name.Kind != Shape::Pointer || !addRecord(U.Name))
      refuse(U.Line, "it reaches single values through " + quoted(Name),
             "copy them into variables before the loop");
  }

  /// Whether \p Use changes a part of an array or an object that each thread has a copy of.
  bool changesCopy(const Use &Use) const {
    const auto [Whole, Member] = llvm::StringRef(Use.Name.Text).split('.');
    if (!llvm::is_contained(DeclaredCopies, Whole))
      return false;
    bool Changes = Use.Written && !Member.empty();
    if (Use.Name.Kind == Shape::Array || Use.Name.Kind == Shape::Container)
      plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
        plan::forEachTouch(*At.back(), [&](const ir::Object *Target, bool Writes) {
          Changes |=
              Writes && Target->Name == Use.Name.Text && llvm::is_contained(Proved.Arrays, Target);
        });
      });
    return Changes;
  }

  void addUse(const Use &Use) {
    const ir::Named &Named = Use.Name;
    if (changesCopy(Use))
      return refuse(Use.Line, "each thread changes its own copy of " + quoted(Named.Text),
                    "declare it in the loop");
    if (Named.Kind == Shape::Other && !addRecord(Named))
      return refuse(Use.Line, "it uses the whole object " + quoted(Named.Text),
                    "use its members directly");
    if (Use.Written && (Named.Kind == Shape::Scalar || Named.Kind == Shape::Pointer))
      addWrite(Use);
    if (Named.Kind == Shape::Scalar && Named.Global)
      addOnce(Made.Globals, Named);
    if (Named.Kind != Shape::Scalar && Named.Kind != Shape::Other)
      addArrayUse(Use);
    else if ((!Named.IsVariable || Named.IsReference) && Use.Tokens && isElement(Use))
      refuse(Use.Line, quoted(Named.Text) + " stands for an element of an array",
             "subscript the array");
    if (isPlainVariable(Named))
      return;
    if (!Use.CanBeRenamed)
      return refuse(Use.Line, "it uses " + quoted(Named.Text) + " inside a macro",
                    "make the macro a function");
    auto Known = llvm::find_if(
        Made.Locals, [&](const LoopText::Local &Other) { return Other.Named.Text == Named.Text; });
    if (Known == Made.Locals.end())
      Known = Made.Locals.insert(Known, {Named});
    Known->Written |= Use.Written;
  }

  void checkResults() {
    for (const ir::CarriedScalar *Result : Proved.results())
      if (!textAssigns(Result->Name))
        refuse(Result->Written.Line, "it writes " + quoted(Result->Name) + " under another name");
    for (const Shared &Own : Proved.Sharing->Private)
      if (Own.Array && !llvm::is_contained(Made.Private, Own.Name))
        refuse(0, "every trip works in " + quoted(Own.Name));
  }

  void addAtomic(const Location &Write) {
    Made.Simd = false;
    const auto Statement = llvm::find_if(Code.Updates, [&](const ir::Statements &Update) {
      return Write.File == Made.Where.File && Update.Over.holds(Write.Begin);
    });
    if (Statement == Code.Updates.end())
      return refuse(Write.Line, "several trips update one element, in a form that cannot be atomic",
                    "write it as 'x[k] += value;'");
    const unsigned Begin = Statement->Over.Begin;
    if (llvm::any_of(Made.Atomic,
                     [&](const auto &Statements) { return Statements.Over.Begin == Begin; }))
      return;
    for (const ir::TextRange Lines : Atomics) {
      if (nextCode(Text, Lines.End) != Begin)
        continue;
      if (hasWholeConditionals(Text, {Lines.Begin, Begin}))
        return;
      // Under an `#if`, it may be off.
      Made.Replaced.push_back(withOwnConditional(Text, Lines));
    }
    Made.Atomic.push_back(*Statement);
  }

  void addCallee(const ir::Callee &Called) {
    const auto [Defined, Body] = Source.bodyOf(Called);
    if (llvm::any_of(Made.Callees,
                     [&](const ir::Callee &Callee) { return Callee.Defined == Defined.Defined; }))
      return;
    Made.Callees.push_back(Defined);
    const std::string Name = quoted(Called.Name);
    if (Body.Obstacle)
      return refuse(0, "it calls " + Name + ", and " + Body.Obstacle->Text);
    for (const Use &Use : Body.Uses)
      if (!addForCallee(Use))
        refuse(0, "it calls " + Name + ", which uses the host's " + quoted(Use.Name.Text),
               "pass that as an argument");
    const std::string Definition = blankComments(
        Source.textOf(Defined.Defined.File).slice(Defined.Defined.Begin, Defined.Defined.End));
    if (Defined.Defined.InMacro ||
        !findPragmas(Definition, {0, static_cast<unsigned>(Definition.size())}).empty())
      refuse(0, "it calls " + Name + ", which comes from a macro or has directives of its own");
    for (const ir::Callee &Callee : Body.Callees)
      addCallee(Callee);
  }

  ir::Syntax &Source;
  const Subject &Function;
  const plan::Kernel &Proved;
  llvm::StringRef Text;
  ir::DeviceCode Code;
  std::vector<std::string> DeclaredPrivate; ///< The effect tree has made these the loop's own.
  std::vector<std::string> DeclaredCopies;  ///< By `firstprivate`, which the tree does not show.
  std::vector<ir::TextRange> Atomics;       ///< The lines of its `omp atomic` directives.
  LoopText Made;
  std::optional<Refusal> Why;
};

} // namespace

std::variant<LoopText, Refusal> readLoop(ir::Syntax &Source, llvm::StringRef Text,
                                         const Subject &Function, const plan::Kernel &Proved) {
  return LoopReader(Source, Text, Function, Proved).read();
}

} // namespace offload::advice::rewrite
