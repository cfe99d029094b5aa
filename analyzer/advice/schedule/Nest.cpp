#include "analyzer/advice/schedule/Nest.h"

#include "analyzer/advice/schedule/Mentions.h"
#include "analyzer/advice/schedule/Scratch.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/Sequence.h"

namespace offload::advice::plan {
namespace {

using Local = Mentions::Local;
using polyhedral::Scop;

/// The scheduler's time grows steeply with the number of statements, and the dependences' with the
/// square of the accesses.
constexpr size_t MostParts = 24, MostAccesses = 200;

class NestReader {
public:
  NestReader(Legality &Proofs, Nest &Made)
      : Proofs(Proofs), Made(Made), Root(Made.Moved.Loop), Fn(*Root.Fn), Named(Root) {}

  bool read() {
    findSizes();
    if (!indexEffects() || !isAffine(Root.Index, {}))
      return false;
    addParts(Root.Index, {});
    return Understood && Leaves.size() <= MostParts && joinParts() &&
           llvm::all_of(Made.Text.Statements, [&](const auto &Own) { return hasOwnNames(Own); });
  }

  void addSums() {
    for (const auto &[Index, Part] : llvm::enumerate(Made.Problem.Parts))
      for (unsigned Source = Leaves[Index].Source; Source < Fn[Leaves[Index].Source].Next; ++Source)
        if (Fn[Source].Update)
          addSum(Index, Source);
  }

private:
  struct Leaf {
    unsigned Source = 0;
    std::vector<unsigned> Loops;
  };

  void findSizes() {
    for (const ir::DeviceCode::Use &Used : Made.Moved.code().Uses)
      if (const ir::Named &Name = Used.Name; Name.IsInteger && Name.Path && !isWritten(Name.Text))
        if (const auto Value = Made.Alone->valueOf({}, *Name.Path); Value && Value->symbol())
          Made.Text.Sizes.try_emplace(*Value, Name.Text,
                                      Name.Path->Steps.empty() ||
                                          Name.Path->Steps.back().Loaded.Kind !=
                                              ir::TypeKind::Signed);
    for (const ir::NamedConstant &Constant : Fn.Unit->Constants)
      if (const Expr Value = Made.Alone->valueOf(Constant);
          !Value.constant() &&
          (Constant.Defined.File != Fn.file() || Constant.Defined.Begin < Root->Start))
        Made.Text.Sizes.try_emplace(Value, Constant.Name);
  }

  bool indexEffects() {
    size_t Accesses = 0;
    for (const plan::Variable &Outer : Made.Moved.Variables)
      if (isWritten(Outer.Name->Text) || Outer.Role == Sharing::Reduction)
        for (const ir::Pointer &At : targetsAlone(Made, placement::holderOf(*Outer.Name)).Places)
          Own.insert(At.Target);
    ir::walk(Made.Alone->tree().Body, [&](ir::Path At) {
      const ir::Node &Effect = *At.back();
      const unsigned Source = Made.statementOf(Effect);
      Understood &= !Effect.as<ir::Opaque>();
      if (const auto *Born = Effect.as<ir::Alloc>())
        Own.insert(Born->Target);
      if (Effect.as<ir::Loop>() && At.size() > 1 && At.end()[-2]->as<ir::Region>() &&
          Proofs.loopOf(*At.end()[-2]->as<ir::Region>()->Mark) == StatementId{&Fn, Source})
        Understood &= LoopAt.try_emplace(Source, &Effect).second;
      if (const auto *Touch = Effect.as<ir::Access>(); Touch && !Own.contains(Touch->At.Target)) {
        Understood &= !Touch->Scalar || !Touch->Write;
        if (Touch->Write)
          Written.insert(Touch->At.Target);
        if (Touch->Scalar)
          ReadAsScalars.insert(Touch->At.Target);
        else
          AccessesAt[Source].push_back(At.vec());
        Accesses += !Touch->Scalar;
      }
      return true;
    });
    // A scalar behind a pointer may be an element too, of which the scheduler would not know.
    return Understood && Accesses <= MostAccesses &&
           llvm::none_of(Written, [&](const ir::Object *Array) {
             return ReadAsScalars.contains(Array) && !isRecord(*Array);
           });
  }

  /// The arrays that are its members lie apart from the scalars that are.
  bool isRecord(const ir::Object &Array) const {
    return llvm::none_of(Made.Moved.Data.Arrays, [&](const ir::Named &Name) {
      return (!Name.hasFixedExtent() || Name.IsVariable) &&
             placement::leadsTo(targetsAlone(Made, Name), &Array);
    });
  }

  bool isInside(const Local &Variable) const { return Root->Over.holds(Variable.Declared); }

  bool isWritten(llvm::StringRef Name) const {
    const plan::Variable *Outer = Made.Moved.variableNamed(Name);
    return Outer && Outer->isPrivate();
  }

  /// The place among \p Loops of the one that \p Variable counts.
  std::optional<unsigned> levelOf(const Local &Variable, llvm::ArrayRef<unsigned> Loops) const {
    for (unsigned Level = Loops.size(); Level-- > 0;)
      if (Fn[Loops[Level]].Loop->Counter == Variable.Name &&
          Named.by(Loops[Level]).contains(Variable))
        return Level;
    return std::nullopt;
  }

  bool isDefined(const Local &Variable) const {
    return isInside(Variable) && Definitions.contains(Fn.Syntax.statementAt(Variable.Declared));
  }

  /// Whether it has the same value wherever the counters of \p Loops do.
  bool isSettled(const Local &Variable, llvm::ArrayRef<unsigned> Loops) const {
    return levelOf(Variable, Loops) ||
           (isInside(Variable) ? isDefined(Variable) : !isWritten(Variable.Name));
  }

  bool isDefinition(unsigned Source, llvm::ArrayRef<unsigned> Loops) {
    auto IsFixed = [&](const Local &Variable) {
      return Fn[Source].Over.holds(Variable.Declared) ? !Named.mayChange(Variable)
                                                      : isSettled(Variable, Loops);
    };
    // That of a type has no variable by which its users could be found.
    Understood &= Fn[Source].Kind != ir::SourceKind::Declaration || !Named.by(Source).empty();
    return Fn[Source].Kind == ir::SourceKind::Declaration &&
           llvm::all_of(Named.by(Source), IsFixed) &&
           llvm::none_of(AccessesAt.lookup(Source), [&](const Scop::NodePath &Path) {
             return Written.contains(Path.back()->as<ir::Access>()->At.Target);
           });
  }

  bool isAffine(const Expr &Bound) const {
    bool Is = llvm::all_of(Bound.terms(), [](const Term &Part) {
      return Part.Factors.size() == 1 || !Part.varies(~LoopMask{0});
    });
    forEachAtom(Bound, [&](const Expr &Atom) {
      if (Atom.symbol())
        Is &= Atom.hasRole(Symbol::Role::Counter) || Made.Text.Sizes.contains(Atom);
      return !Atom.symbol();
    });
    return Is && Bound.denominator() == 1;
  }

  /// Whether each instance of \p Loop has a scalar \p Name that passes \p Test.
  bool carries(unsigned Loop, llvm::StringRef Name,
               llvm::function_ref<bool(const ir::CarriedScalar *)> Test) const {
    return llvm::all_of(loopsOf(Proofs, {&Fn, Loop}), [&](const ProvedLoop &Proved) {
      const auto &All = Proved.loop().Carried;
      const auto Found = std::ranges::find(All, Name, &ir::CarriedScalar::Name);
      return Test(Found == All.end() ? nullptr : &*Found);
    });
  }

  bool isAffine(unsigned Source, std::vector<unsigned> Loops) const {
    const std::optional<ir::CountedLoop> &Form = Fn[Source].Loop;
    const ir::Node *Node = LoopAt.lookup(Source);
    if (!Form || !Form->StepsByOne || !Form->HeaderEnd || !Node || AccessesAt.contains(Source))
      return false;
    const ir::Loop &Loop = *Node->as<ir::Loop>();
    Loops.push_back(Source);
    auto IsUsable = [&](const Local &Variable) {
      return isSettled(Variable, Loops) && (Variable.Name != Form->Counter || !isInside(Variable) ||
                                            Fn.Syntax.statementAt(Variable.Declared) == Source);
    };
    return !Loop.StopsEarly && Loop.Depth + 1 == Loops.size() &&
           Loop.Counter.symbol()->Name == Form->Counter && isAffine(Loop.Begin) &&
           isAffine(Loop.End) && llvm::all_of(Named.by(Source), IsUsable) &&

           llvm::none_of(llvm::seq(Source, Fn[Source].Next),
                         [&](unsigned Inner) {
                           return Fn[Inner].Kind == ir::SourceKind::Jump &&
                                  Fn[Inner].Target <= Source + 1;
                         }) &&
           (Source == Root.Index ||
            carries(Source, Form->Counter, [](const ir::CarriedScalar *Counter) {
              return !Counter || !Counter->LiveAfter;
            }));
  }

  void addParts(unsigned Source, std::vector<unsigned> Loops) {
    const bool IsLoop = Fn[Source].Kind == ir::SourceKind::Loop && isAffine(Source, Loops);
    if (IsLoop)
      Loops.push_back(Source);
    if (IsLoop || Fn[Source].Kind == ir::SourceKind::Block) {
      Understood &= !AccessesAt.contains(Source) && (IsLoop || Named.by(Source).empty());
      for (const unsigned Child : Fn.Syntax.childrenOf(Source))
        addParts(Child, Loops);
    } else if (isDefinition(Source, Loops)) {
      Definitions[Source] = std::move(Loops);
    } else {
      for (unsigned Inner = Source + 1; Inner < Fn[Source].Next; ++Inner)
        Understood &= Fn[Inner].Directives.empty();
      Leaves.push_back({Source, std::move(Loops)});
    }
  }

  /// How many of \p Loops lead to the innermost one in which each trip has \p Variable to itself.
  size_t depthOfOwner(const Local &Variable, llvm::ArrayRef<unsigned> Loops) const {
    auto Owns = [&](unsigned Loop) {
      if (Fn[Loop + 1].Over.holds(Variable.Declared))
        return true;
      return carries(Loop, Variable.Name, [&](const ir::CarriedScalar *Scalar) {
        return Scalar ? Scalar->Kind == ir::CarriedKind::Private && !Scalar->LiveAfter
                      : llvm::any_of(Fn[Loop].Directives, [&](const ir::Directive &Pragma) {
                          return llvm::is_contained(Pragma.Private, Variable.Name);
                        });
      });
    };
    while (!Loops.empty() && !Owns(Loops.back()))
      Loops = Loops.drop_back();
    return Loops.size();
  }

  /// Parts that pass a variable to each other are one statement, in the loop that owns it.
  bool joinParts() {
    llvm::IntEqClasses Joined(Leaves.size());
    std::map<std::pair<unsigned, unsigned>, unsigned> FirstUser;
    std::vector<size_t> Depths;
    for (const auto &[Index, Part] : llvm::enumerate(Leaves)) {
      Depths.push_back(Part.Loops.size());
      for (const Local &Variable : Named.within(Part.Source)) {
        if (isSettled(Variable, Part.Loops))
          continue;
        const size_t Depth = depthOfOwner(Variable, Part.Loops);
        if (Depth == 0)
          return false;
        Depths.back() = std::min(Depths.back(), Depth);
        Joined.join(
            Index,
            FirstUser.try_emplace({Variable.Declared, Part.Loops[Depth - 1]}, Index).first->second);
      }
    }
    Joined.compress();
    Made.Problem.Depths.assign(Joined.getNumClasses(), UINT_MAX);
    for (const auto &[Index, Depth] : llvm::enumerate(Depths))
      Made.Problem.Depths[Joined[Index]] =
          std::min<size_t>(Made.Problem.Depths[Joined[Index]], Depth);
    Made.Text.Statements.resize(Joined.getNumClasses());
    for (const auto &[Index, Part] : llvm::enumerate(Leaves))
      addPart(Part, Joined[Index]);
    return !Leaves.empty();
  }

  Reordering::Loop describe(unsigned Source, llvm::ArrayRef<unsigned> Outer) const {
    const ir::Loop &Loop = *LoopAt.lookup(Source)->as<ir::Loop>();
    Reordering::Loop Text{Source, Loop.Counter, Loop.Begin, Loop.End, Loop.Descending};
    for (const Local &Variable : Named.by(Source)) {
      Text.UsesDefinitions |= isDefined(Variable);
      if (const auto Level = levelOf(Variable, Outer))
        Text.OuterCounters.push_back(*Level);
    }
    return Text;
  }

  void addPart(const Leaf &Part, unsigned Number) {
    Scop::Part &Added = Made.Problem.Parts.emplace_back(Scop::Part{Number});
    Reordering::Statement &Into = Made.Text.Statements[Number];
    const auto Scheduled = llvm::ArrayRef(Part.Loops).take_front(Made.Problem.Depths[Number]);
    std::set<Local> Used = Named.within(Part.Source);
    for (const auto &[Level, Source] : llvm::enumerate(Part.Loops)) {
      Added.Loops.push_back(LoopAt.lookup(Source));
      Into.Names.insert(Fn[Source].Loop->Counter);
      if (Level >= Scheduled.size())
        Used.insert(Named.by(Source).begin(), Named.by(Source).end());
      else if (Into.Parts.empty())
        Into.Loops.push_back(describe(Source, Scheduled.take_front(Level)));
    }
    for (unsigned Inner = Part.Source; Inner < Fn[Part.Source].Next; ++Inner)
      llvm::append_range(Added.Accesses, AccessesAt.lookup(Inner));
    Into.Parts.push_back(Part.Source);
    for (const Local &Variable : Used)
      addNeed(Variable, Scheduled, Into.Needs, Into.Names);
  }

  void addNeed(const Local &Variable, llvm::ArrayRef<unsigned> Scheduled, Reordering::Preface &Into,
               std::set<std::string> &Names) const {
    Names.insert(Variable.Name.str());
    if (const auto Level = levelOf(Variable, Scheduled))
      Into.Levels.insert(*Level);
    if (const unsigned Source = Fn.Syntax.statementAt(Variable.Declared);
        isDefined(Variable) && Into.Definitions.insert(Source).second)
      for (const Local &Other : Named.by(Source))
        addNeed(Other, Scheduled, Into, Names);
  }

  /// The blocks between the declarations of a statement are lost, so none may hide another name.
  bool hasOwnNames(const Reordering::Statement &Own) const {
    llvm::StringMap<unsigned> Declared;
    for (const Reordering::Loop &Loop : Own.Loops)
      if (!Declared.try_emplace(Fn[Loop.Source].Loop->Counter).second)
        return false;
    const std::vector<unsigned> Repeated(Own.Needs.Definitions.begin(),
                                         Own.Needs.Definitions.end());
    for (const unsigned Source : llvm::concat<const unsigned>(Repeated, Own.Parts))
      for (const Local &Variable : Named.by(Source))
        if (Fn[Source].Kind == ir::SourceKind::Declaration &&
            Fn[Source].Over.holds(Variable.Declared) &&
            (!Declared.try_emplace(Variable.Name).second ||
             Made.Moved.variableNamed(Variable.Name)))
          return false;
    return true;
  }

  void addSum(unsigned Part, unsigned Source) {
    const ir::ElementUpdate &Update = *Fn[Source].Update;
    const std::vector<Scop::NodePath> Paths = AccessesAt.lookup(Source);
    const ir::Access *Write = Paths.empty() ? nullptr : Paths.back().back()->as<ir::Access>();
    if (!Write || !Write->Write)
      return;
    Scop::Sum Found{Part};
    for (const Scop::NodePath &Path : Paths)
      if (const auto &Touch = *Path.back()->as<ir::Access>(); Touch.At.Target == Write->At.Target &&
                                                              Touch.At.Offset == Write->At.Offset &&
                                                              Touch.At.Row == Write->At.Row)
        Found.Accesses.push_back(Path.back());
    const unsigned Number = Made.Problem.Parts[Part].Statement;
    const auto Scheduled =
        llvm::ArrayRef(Leaves[Part].Loops).take_front(Made.Problem.Depths[Number]);
    Reordering::Sum Text{Number, Source};
    std::set<std::string> Names;
    for (const Local &Variable : Named.by(Source))
      if (llvm::is_contained(Update.Variables, Variable.Name)) {
        if (!isSettled(Variable, Scheduled))
          return;
        addNeed(Variable, Scheduled, Text.Needs, Names);
      }
    addScratchNeed(Made, *Write->At.Target, Text.Needs);
    if (Found.Accesses.size() == Update.Mentions.size() &&
        llvm::all_of(Text.Needs.Definitions, [&](unsigned Definition) {
          return Definitions.at(Definition).size() <= Scheduled.size();
        })) {
      Made.Problem.Sums.push_back(std::move(Found));
      Made.Text.Sums.push_back(std::move(Text));
    }
  }

  Legality &Proofs;
  Nest &Made;
  const StatementId Root;
  const ir::SourceFunction &Fn;
  const Mentions Named;
  bool Understood = true;
  llvm::DenseMap<unsigned, const ir::Node *> LoopAt;
  llvm::DenseMap<unsigned, std::vector<Scop::NodePath>> AccessesAt;
  llvm::DenseSet<const ir::Object *> Own, Written, ReadAsScalars;
  std::map<unsigned, std::vector<unsigned>> Definitions; ///< With the loops around each.
  std::vector<Leaf> Leaves;
};

/// What the nest takes for different arrays, when it is evaluated alone, must be so in every call.
/// Where a caller is not seen, the port's guard sees to that.
bool keepsNamesApart(Legality &Proofs, const Nest &Own) {
  const placement::KernelUse &Data = Own.Moved.Data;
  for (const ProvedLoop &Proved : loopsOf(Proofs, Own.Moved.Loop)) {
    llvm::DenseSet<const ir::Object *> Written;
    ir::walk(Proved.loop().Body, [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>(); Touch && Touch->Write && !Touch->Scalar)
        Written.insert(Touch->At.Target);
      return true;
    });
    llvm::DenseMap<const ir::Object *, const ir::Object *> TakenFor;
    auto AreApart = [&](const ir::Named &Name) {
      const ir::Targets Alone = targetsAlone(Own, Name);
      const ir::Targets Real = Proofs.Words.targetsOf(Name, *Proved.Launch);
      return Alone.Places.size() == 1 && !Real.MayBeOther &&
             llvm::all_of(Real.Places, [&](const ir::Pointer &At) {
               const ir::Object *Taken = Alone.Places.front().Target;
               return !Written.contains(At.Target) ||
                      TakenFor.try_emplace(At.Target, Taken).first->second == Taken;
             });
    };
    if (!llvm::all_of(Data.Arrays, AreApart) ||
        !llvm::all_of(Data.Indirect, [&](const ir::Named &Scalar) {
          return Scalar.Kind == ir::NameKind::Record ? AreApart(Scalar)
                                                     : AreApart(placement::holderOf(Scalar));
        }))
      return false;
  }
  return true;
}

/// Every launch gets the variables anew, so none can carry a value from one to the next.
bool hasOnlyTemporaries(const Kernel &Moved) {
  return llvm::all_of(llvm::zip_equal(Moved.Variables, Moved.code().Uses), [](const auto &Pair) {
    const auto &[Own, Used] = Pair;
    const bool IsLocal = Own.Name->isPlain() && Own.Name->Path && Own.Name->Path->Global.empty();
    if (Own.isPrivate() || Own.Role == Sharing::Reduction)
      return IsLocal && Own.Name->Kind != ir::NameKind::Array;
    return Own.Role <= Sharing::Mapped ||
           ((Own.Role == Sharing::Copied || Own.Role == Sharing::Member) && !Used.Written);
  });
}

} // namespace

unsigned Nest::statementOf(const ir::Node &Effect) const {
  const std::vector<ir::Site> &Sites = Alone->tree().Sites;
  unsigned Site = Effect.Site;
  while (Site != 0 && (Sites[Site].Caller != 0 || Sites[Site].Statement == 0))
    Site = Sites[Site].Caller;
  return Site ? Moved.Loop.Fn->Syntax.statementAt(Sites[Site].Statement) : Moved.Loop.Index;
}

bool mayBeReordered(StatementId Loop) {
  if (!Loop->Loop || Loop.Fn->isRepeated() || !Loop->Loop->StepsByOne ||
      Loop->Loop->First == Loop->Loop->Counter)
    return false;
  const ir::DeviceCode &Code = Loop->Loop->Code;
  const auto All =
      llvm::ArrayRef(Loop.Fn->Syntax.Statements).slice(Loop.Index, Loop->Next - Loop.Index);
  return !Code.Obstacle && Code.Checks.empty() && Code.Asides.empty() && !Code.Extreme &&
         Code.Prefaces.empty() &&
         llvm::any_of(All.drop_front(),
                      [](const auto &Inner) { return Inner.Kind == ir::SourceKind::Loop; }) &&
         llvm::all_of(All,
                      [&](const ir::SourceStatement &Inner) {
                        return !Inner.HasDirectivesApart && Inner.FirstArm == Loop->FirstArm &&
                               Inner.LastArm == Loop->FirstArm &&
                               llvm::none_of(Inner.Directives, [](const ir::Directive &Pragma) {
                                 return Pragma.Name == "atomic";
                               });
                      }) &&
         llvm::none_of(Loop.Fn->Syntax.Inactive, [&](const ir::InactiveCode &Hidden) {
           return Loop->Over.holds(Hidden.Over.Begin);
         });
}

std::optional<Nest> readNest(Legality &Proofs, StatementId Loop) {
  Judgement Proof = Proofs.proveInAnyOrder(Loop);
  Kernel *Moved = std::get_if<Kernel>(&Proof);
  if (!Moved || Moved->IsInTeam || Moved->code().SelectsFromResult || !hasOnlyTemporaries(*Moved) ||
      llvm::any_of(Moved->Data.Arrays, std::mem_fn(&ir::Named::MeansRows)))
    return std::nullopt;
  Nest Made{std::move(*Moved),
            Proofs.Runs.Source.isolate(*Loop.Fn->Code, placement::StatementRange(Loop).text(),
                                       /*AssumesSigns=*/true)};
  NestReader Reader(Proofs, Made);
  if (!keepsNamesApart(Proofs, Made) || !Reader.read())
    return std::nullopt;
  expandScratch(Proofs, Made);
  Reader.addSums();
  return Made;
}

} // namespace offload::advice::plan
