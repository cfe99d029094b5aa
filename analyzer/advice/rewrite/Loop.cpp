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
      List, [&](const Shared &Each) { return bareName(Each.Name) == bareName(Name); });
  return Found == List.end() ? nullptr : Found;
}

void addOnce(std::vector<std::string> &Into, const std::string &Name) {
  if (!llvm::is_contained(Into, Name))
    Into.push_back(Name);
}

void addOnce(std::vector<ir::Named> &Into, const ir::Named &One) {
  if (llvm::none_of(Into, [&](const ir::Named &Each) { return Each.Text == One.Text; }))
    Into.push_back(One);
}

class LoopReader {
public:
  LoopReader(ir::Syntax &Source, llvm::StringRef Text, const Subject &In,
             const plan::Kernel &Proved)
      : Source(Source), In(In), Proved(Proved), Text(Text) {}

  std::variant<LoopText, Refusal> read() && {
    const ir::RegionMark &Mark = Proved.mark();
    Made.Where = Mark.Is == ir::RegionMark::Kind::Loop ? Mark.Where : Proved.Loop->Where;
    Code = Source.loopAt(Made.Where);
    const auto Whole = Source.statementsOver(Made.Where, Made.Where);
    if (Code.Obstacle)
      return Refusal{*Code.Obstacle};
    if (!Whole || Whole->Leaves)
      return Refusal{{Made.Where, Whole ? "it can jump out" : "it has an attribute or a hint"}};
    Made.Whole = *Whole;
    Made.Collapse = std::min(Code.Counters.size(), Proved.Nest.size());
    readPragmas();
    for (const Use &Each : Code.Uses)
      addUse(Each);
    checkResults();
    for (const Location &Each : Proved.Atomic)
      addAtomic(Each);
    for (const ir::Callee &Each : Code.Callees)
      addCallee(Each);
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
    for (const Pragma &Each : findPragmas(Text, {In.Code->Where.Begin, Own.End})) {
      const llvm::StringRef Words = Each.Words;
      if (Each.Lines.End <= Own.Begin) {
        Location Next = Made.Where;
        Next.Begin = nextCode(Text, Each.Lines.End);
        const auto Governed = Source.statementsOver(Next, Next);
        if (Governed ? !Governed->Over.holds(Made.Where.Begin) : isLoopPragma(Words))
          continue;
        if (!Governed || !dissolve(Each, Governed->Over))
          refuse(0, "it is inside 'omp " + Words.split(' ').first.str() + "'");
      } else if (Words.starts_with("atomic") && Each.Lines.Begin > Made.Where.Begin) {
        Made.Simd = false;
        Atomics.push_back(Each.Lines);
      } else if (isLoopPragma(Words) || (!Made.Dissolved.empty() && isSharedLoop(Words))) {
        if (Each.Lines.Begin < Made.Where.Begin)
          readPrivates(Words);
        else
          readInnerPrivates(Each);
        Made.Replaced.push_back(withOwnConditional(Text, Each.Lines));
      } else {
        refuse(0, "it has an 'omp " + Words.split(' ').first.str() + "' directive");
      }
    }
  }

  bool carries(llvm::StringRef Name) const {
    return llvm::any_of(Proved.Nest.front()->Carried,
                        [&](const ir::CarriedScalar &Each) { return Each.Name == Name; });
  }

  bool textAssigns(llvm::StringRef Name) const {
    return llvm::any_of(Code.Uses, [&](const Use &Each) {
      return Each.Written && bareName(Each.Of.Text) == bareName(Name);
    });
  }

  /// Not if it is only written in a branch that constants rule out, or by a callee that could.
  bool mayBeWritten(const ir::Named &Variable) const {
    return !Variable.IsVariable || Variable.IsReference || carries(Variable.Text) ||
           llvm::none_of(In.Code->Locals,
                         [&](const ir::Variable &Each) { return Each.Name == Variable.Text; }) ||
           writesUnnamed();
  }

  /// Whether it carries a scalar that its text does not assign, which may be another name for one.
  bool writesUnnamed() const {
    return llvm::any_of(Proved.Nest.front()->Carried, [&](const ir::CarriedScalar &Scalar) {
      return Scalar.Is != ir::CarriedScalar::Kind::Induction && !textAssigns(Scalar.Name);
    });
  }

  void addWrite(const Use &Each) {
    const std::string &Name = Each.Of.Text;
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
      Made.Simd &= llvm::none_of(
          Code.Uses, [&](const Use &Other) { return Other.Of.Text == Name && Other.ByReference; });
    } else if (const Shared *Own = findNamed(Proved.Sharing->Private, Name)) {
      addOnce(Own->LiveAfter ? Made.LastPrivate : Made.Private, Name);
    } else if (llvm::is_contained(DeclaredPrivate, Name)) {
      addOnce(Made.Private, Name);
    } else if (mayBeWritten(Each.Of)) {
      refuse(Each.Line, "it changes " + quoted(Name) + " from trip to trip",
             "compute it from the counter");
    }
  }

  /// A scalar travels from the host with each launch, so it must not be part of a mapped array.
  bool isElement(const Use &Each) const {
    bool Found = false;
    plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      const Location &Where = At.back()->Where;
      Found |= Touch && !Touch->Scalar && Where.File == Made.Where.File && !Where.InMacro &&
               Each.Tokens->holds(Where.Begin);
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
    const auto Here = Source.lookUp(Made.Where, InCallee.Of.Text);
    if (InCallee.Written || InCallee.Of.Is != Shape::Scalar || InCallee.Of.IsReference || !Here ||
        !Here->Global || !Here->IsExternal || Here->Global != InCallee.Of.Global ||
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

  void addArrayUse(const Use &Each) {
    const std::string &Name = Each.Of.Text;
    const Shared *Own = findNamed(Proved.Sharing->Private, Name);
    if ((Own && Own->Array) ||
        (llvm::is_contained(DeclaredPrivate, Name) && Each.Of.Is == Shape::Array)) {
      if (Each.Of.Is != Shape::Array || !Each.Of.IsVariable)
        refuse(Each.Line, "every trip works in " + quoted(Name));
      addOnce(Made.Private, Name);
      return;
    }
    if (llvm::is_contained(Made.Private, Name) || llvm::any_of(Proved.Arrays, [&](auto *Array) {
          return bareName(Array->Name) == bareName(Name);
        }))
      return;
    if (Each.Of.Is == Shape::Array && Each.Of.IsVariable && !Each.Of.IsReference &&
        !isTouched(Name))
      addOnce(Made.Idle, Each.Of);
    else if (llvm::any_of(Code.Uses, [&](const Use &Other) {
               return Other.Of.Text == Name && Other.Subscripted;
             }))
      Made.NamesItsArrays = false;
    else if (Each.Of.Is != Shape::Pointer || !addRecord(Each.Of))
      refuse(Each.Line, "it reaches single values through " + quoted(Name),
             "copy them into variables before the loop");
  }

  /// Whether \p Each changes a part of an array or an object that each thread has a copy of.
  bool changesCopy(const Use &Each) const {
    const auto [Whole, Member] = llvm::StringRef(Each.Of.Text).split('.');
    if (!llvm::is_contained(DeclaredCopies, Whole))
      return false;
    bool Changes = Each.Written && !Member.empty();
    if (Each.Of.Is == Shape::Array || Each.Of.Is == Shape::Container)
      plan::forEachNode(*Proved.Loop, [&](ir::Path At) {
        plan::forEachTouch(*At.back(), [&](const ir::Object *Target, bool Writes) {
          Changes |=
              Writes && Target->Name == Each.Of.Text && llvm::is_contained(Proved.Arrays, Target);
        });
      });
    return Changes;
  }

  void addUse(const Use &Each) {
    const ir::Named &Of = Each.Of;
    if (changesCopy(Each))
      return refuse(Each.Line, "each thread changes its own copy of " + quoted(Of.Text),
                    "declare it in the loop");
    if (Of.Is == Shape::Other && !addRecord(Of))
      return refuse(Each.Line, "it uses the whole object " + quoted(Of.Text),
                    "use its members directly");
    if (Each.Written && (Of.Is == Shape::Scalar || Of.Is == Shape::Pointer))
      addWrite(Each);
    if (Of.Is == Shape::Scalar && Of.Global)
      addOnce(Made.Globals, Of);
    if (Of.Is != Shape::Scalar && Of.Is != Shape::Other)
      addArrayUse(Each);
    else if ((!Of.IsVariable || Of.IsReference) && Each.Tokens && isElement(Each))
      refuse(Each.Line, quoted(Of.Text) + " stands for an element of an array",
             "subscript the array");
    if (isPlainVariable(Of))
      return;
    if (!Each.CanBeRenamed)
      return refuse(Each.Line, "it uses " + quoted(Of.Text) + " inside a macro",
                    "make the macro a function");
    auto Known = llvm::find_if(
        Made.Locals, [&](const LoopText::Local &Other) { return Other.Of.Text == Of.Text; });
    if (Known == Made.Locals.end())
      Known = Made.Locals.insert(Known, {Of});
    Known->Written |= Each.Written;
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
    const auto Statement = llvm::find_if(Code.Updates, [&](const ir::Statements &Each) {
      return Write.File == Made.Where.File && Each.Over.holds(Write.Begin);
    });
    if (Statement == Code.Updates.end())
      return refuse(Write.Line, "several trips update one element, in a form that cannot be atomic",
                    "write it as 'x[k] += value;'");
    const unsigned Begin = Statement->Over.Begin;
    if (llvm::any_of(Made.Atomic, [&](const auto &Each) { return Each.Over.Begin == Begin; }))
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
                     [&](const ir::Callee &Each) { return Each.Defined == Defined.Defined; }))
      return;
    Made.Callees.push_back(Defined);
    const std::string Name = quoted(Called.Name);
    if (Body.Obstacle)
      return refuse(0, "it calls " + Name + ", and " + Body.Obstacle->Text);
    for (const Use &Each : Body.Uses)
      if (!addForCallee(Each))
        refuse(0, "it calls " + Name + ", which uses the host's " + quoted(Each.Of.Text),
               "pass that as an argument");
    const std::string Definition = blankComments(
        Source.textOf(Defined.Defined.File).slice(Defined.Defined.Begin, Defined.Defined.End));
    if (Defined.Defined.InMacro ||
        !findPragmas(Definition, {0, static_cast<unsigned>(Definition.size())}).empty())
      refuse(0, "it calls " + Name + ", which comes from a macro or has directives of its own");
    for (const ir::Callee &Each : Body.Callees)
      addCallee(Each);
  }

  ir::Syntax &Source;
  const Subject &In;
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
                                         const Subject &In, const plan::Kernel &Proved) {
  return LoopReader(Source, Text, In, Proved).read();
}

} // namespace offload::advice::rewrite
