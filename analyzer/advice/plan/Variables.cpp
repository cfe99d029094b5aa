#include "analyzer/advice/plan/Variables.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::advice::plan {

using polyhedral::Shared;
using Use = ir::DeviceCode::Use;

/// A record travels with each launch.
constexpr int64_t MaxRecordBytes = 16384;
/// AMD's devices give a thread no larger stack.
constexpr int64_t MaxStackBytes = 131072;
/// With more elements than this, atomics are faster than a copy for each thread.
constexpr int64_t MaxReducedElements = 12;

static std::optional<int64_t> bytesOf(const ir::Object &Array, const ProvedLoop &Proved) {
  return Array.Bytes ? Proved.Launch->Owner->Trace->constants().apply(*Array.Bytes).smallConstant()
                     : std::nullopt;
}

static bool isOwnArray(const ir::Named &Name) {
  return Name.Kind == ir::NameKind::Array && Name.IsVariable && !Name.IsReference;
}

bool putOnStack(const ir::Object &Array, const ProvedLoop &Proved, Kernel &Into) {
  const std::optional<int64_t> Bytes = bytesOf(Array, Proved);
  const std::pair Declared(Array.Declared.File, Array.Declared.Begin);
  const int64_t Before = Into.Stack.contains(Declared) ? Into.Stack[Declared] : 0;
  if (!Bytes || Into.stackBytes() - Before + *Bytes > MaxStackBytes)
    return false;
  Into.Stack[Declared] = std::max(Before, *Bytes);
  return true;
}

const ir::Named *nameForReduction(const ir::Object &Array, const ProvedLoop &Proved,
                                  placement::Sections &Words, const Kernel &Moved) {
  const auto Names =
      llvm::filter_to_vector(llvm::make_pointer_range(Moved.code().Uses), [&](const Use *Used) {
        return Used->Name.Kind != ir::NameKind::Scalar &&
               placement::leadsTo(Words.targetsOf(Used->Name, *Proved.Launch), &Array);
      });
  const ir::Named *Only = Names.size() == 1 ? &Names.front()->Name : nullptr;
  return Only && isOwnArray(*Only) && Only->ElementBytes.size() == 1 &&
                 bytesOf(Array, Proved).value_or(INT64_MAX) <=
                     MaxReducedElements * Only->ElementBytes.front()
             ? Only
             : nullptr;
}

namespace {

class VariableSharer {
public:
  VariableSharer(llvm::ArrayRef<ProvedLoop> Instances, placement::Sections &Words, Kernel &Made)
      : Instances(Instances), Words(Words), Made(Made), Fn(*Made.Loop.Fn) {}

  std::optional<Refusal> run() && {
    for (const Use &Used : Made.code().Uses) {
      Line = Used.Line;
      Variable &Added = Made.Variables.emplace_back(Variable{&Used.Name});
      if (isPartOfCopy(Used.Name)) {
        Added.Role = Sharing::Member;
        continue;
      }
      checkName(Used);
      if (Used.Name.Kind == ir::NameKind::Record)
        shareRecord(Used, Added);
      else if (Used.Written &&
               (Used.Name.Kind == ir::NameKind::Scalar || Used.Name.Kind == ir::NameKind::Pointer))
        shareWritten(Used, Added);
      if (Used.Name.hasElements() &&
          (Added.Role == Sharing::ReadOnly || Added.Role == Sharing::Stepped))
        shareArray(Used, Added);
      else if (!Used.Name.isPlain())
        Made.Data.Indirect.push_back(Used.Name);
    }
    Line = 0;
    for (const std::string &Name : Made.Loop->Loop->AlsoSteps)
      if (const Variable *Own = Made.variableNamed(Name); !Own || Own->Role != Sharing::Stepped)
        refuse("its header also changes " + quoted(Name), "compute it from the counter");
    for (auto [Used, Own] : llvm::zip_equal(Made.code().Uses, Made.Variables))
      findAlias(Used, Own);
    for (const ProvedLoop &Proved : Instances)
      checkAllAreNamed(Proved);
    if (const auto &Call = Made.Loop->Loop->Call;
        Call && !Call->ResultType.empty() && Sums != Instances.size())
      refuse("its result is no plain sum, product or extreme");
    return std::move(Why);
  }

private:
  /// Only the first reason is kept.
  void refuse(std::string Reason, std::string WouldChange = "") {
    Location Where = Fn.placeOf(Made.Loop.Index);
    Where.Line = Line ? Line : Where.Line;
    if (!Why)
      Why = Refusal{{Where, std::move(Reason)}, std::move(WouldChange)};
  }

  /// Whether the loop also uses, as a whole, the variable that \p Name is a member of.
  bool isPartOfCopy(const ir::Named &Name) const {
    return llvm::any_of(Made.code().Uses, [&](const Use &Whole) {
      return Whole.Name.Kind == ir::NameKind::Record && Whole.Name.isPlain() &&
             Name.Text == Name.Spelled && Name.Text.starts_with(Whole.Name.Text + ".");
    });
  }

  /// A local that takes its place is read before the loop, even if no trip would have.
  void checkName(const Use &Used) {
    const ir::Named &Name = Used.Name;
    if (!Name.isPlain() && !Used.CanBeRenamed)
      refuse("it uses " + quoted(Name.Text) + " inside a macro", "make the macro a function");
    if (!Name.isPlain() && Name.TypeBefore.empty())
      refuse("the type of " + quoted(Name.Text) + " has no name here");
    for (const Use &Other : Made.code().Uses)
      if (llvm::StringRef Rest = Other.Name.Text;
          (Used.Written || Other.Written) && Rest.consume_front(Name.Text) &&
          (Rest.starts_with(".") || Rest.starts_with("->")) && !isPartOfCopy(Other.Name))
        refuse("it changes " + quoted(Name.Text) + " and uses it both whole and in parts");
    for (size_t Length = 1; Name.Path && Length < Name.Path->Steps.size(); ++Length) {
      ir::Named Prefix = Name;
      Prefix.Path->Steps.resize(Length);
      Prefix.Path->Row.clear();
      if (Prefix.Path->Steps.back().Loaded.isPointer() &&
          llvm::any_of(Instances, [&](const ProvedLoop &Proved) {
            return Words.targetsOf(Prefix, *Proved.Launch).MayBeNull;
          }))
        refuse("it reaches " + quoted(Name.Text) + " through a pointer that may be null");
    }
    if (const llvm::StringRef Text = placement::bareName(Name.Text);
        Name.Path && (Text.starts_with("*") || Text.contains("->")) &&
        llvm::any_of(Instances, [&](const ProvedLoop &Proved) { return isOptional(Name, Proved); }))
      refuse("it reaches " + quoted(Name.Text) + " only under a test, so the pointer may be null",
             "read it into a variable before the loop");
  }

  /// The nodes on the way to the loop, and those beside them, run whenever it does.
  static bool isAlwaysTouched(const ir::Object *Target, const ProvedLoop &Proved) {
    bool Found = false;
    ir::walk(Proved.Launch->Owner->Trace->tree().Body, [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      Found |= Touch && Touch->At.Target == Target;
      return !Found && (!At.back()->as<ir::Branch>() || llvm::is_contained(Proved.Path, At.back()));
    });
    return Found;
  }

  /// Whether \p Name lies behind an unseen caller's pointer that only some branches follow.
  bool isOptional(const ir::Named &Name, const ProvedLoop &Proved) const {
    const ir::Targets Holders = Words.targetsOf(placement::holderOf(Name), *Proved.Launch);
    return llvm::any_of(Holders.Places, [&](const ir::Pointer &At) {
      return placement::isUnknown(*At.Target) && !isAlwaysTouched(At.Target, Proved);
    });
  }

  const ir::CarriedScalar *carriedAs(const ir::Named &Name, const ProvedLoop &Proved) const {
    const ir::Targets At = Words.targetsOf(placement::holderOf(Name), *Proved.Launch);
    // The loop then works on a copy, which is not where the name leads before it.
    bool IsCopy = false;
    for (unsigned Around = Made.Loop.Index; Around != 0; Around = Fn[Around].Parent)
      IsCopy |= llvm::any_of(Fn[Around].Directives, [&](const ir::Directive &Own) {
        return Own.Seen && llvm::is_contained(Own.Private, Name.Text);
      });
    for (const ir::CarriedScalar &Scalar : Proved.loop().Carried)
      if (Scalar.At.Target && At.Places.size() == 1 && !IsCopy
              ? Scalar.At.Target == At.Places.front().Target &&
                    Scalar.At.Offset == At.Places.front().Offset
              : Name.isPlain() && Scalar.Name == Name.Text)
        return &Scalar;
    return nullptr;
  }

  /// On the loop or on one inside it. The proof has made such a variable the loop's own.
  bool isDeclared(const std::string &Name, std::vector<std::string> ir::Directive::*Clause) const {
    for (unsigned Index = Made.Loop.Index; Index < Made.Loop->Next; ++Index)
      for (const ir::Directive &Pragma : Fn[Index].Directives)
        if (llvm::is_contained(Pragma.*Clause, Name))
          return true;
    return false;
  }

  bool isCounter(const ir::Named &Name, unsigned Levels) const {
    for (unsigned Index = Made.Loop.Index; Levels > 0 && Index < Made.Loop->Next; ++Index)
      if (Fn[Index].Loop && Levels-- && Fn[Index].Loop->Counter == Name.Text)
        return true;
    return false;
  }

  bool hasKnownTrips() const {
    const ir::CountedLoop &Form = *Made.Loop->Loop;
    return Form.StepsByOne && !Form.First.empty() && !Form.Limit.empty();
  }

  /// `*p++ = x` and `k += 3` need no order, if every call gives them the same step in words.
  bool shareStepped(Variable &Into) {
    const ir::Named &Name = *Into.Name;
    if (!hasKnownTrips() || !Made.code().Checks.empty() || !Name.isPlain() || !Name.Path ||
        !Name.Path->Global.empty() || !(Name.IsInteger || Name.Kind == ir::NameKind::Pointer) ||
        llvm::is_contained(Made.Loop->Loop->Tested, Name.Text))
      return false;
    const int64_t Element = Name.IsInteger ? 1 : Name.ElementBytes.front();
    std::optional<Expr> InWords;
    for (const ProvedLoop &Proved : Instances) {
      const ir::CarriedScalar *Scalar = carriedAs(Name, Proved);
      if (!Scalar || Scalar->Kind != ir::CarriedKind::Induction || Element == 0)
        return false;
      // Its closed form at the start of a trip.
      const auto Body =
          reachedIn(*Proved.Launch, placement::StatementRange({&Fn, Made.Loop.Index + 1}));
      const auto Value =
          Body.empty() ? std::nullopt
                       : Proved.Launch->Owner->Trace->valueOf(Body.front()->before(), *Name.Path);
      const auto Line = Value ? linearIn(*Value, Proved.loop().Counter) : std::nullopt;
      if (!Line || (Line->Rest.loops() & loopsFrom(Proved.loop().Depth)))
        return false;
      const Division Step = divide(Line->Slope, Element);
      // A pointer that walks backwards may start past its array, where no device finds it.
      if (!Name.IsInteger && mayBeNegative(Step.Quotient))
        return false;
      // The host would read such a step before the loop, perhaps when the device has changed it.
      if (Step.Quotient.mentions(Symbol::Role::Array))
        return false;
      if (!InWords)
        InWords = Words.spellerAt(*Proved.Launch).inWords(Step.Quotient);
      const auto Meant = Words.valueAt(InWords, *Proved.Launch);
      if (!Meant || Step.Remainder != 0 ||
          (Step.Quotient.loops() & loopsFrom(Proved.loop().Depth)) ||
          Proved.Launch->Owner->Trace->tree().Sizes.apply(*Meant - Step.Quotient) != 0)
        return false;
    }
    for (const ProvedLoop &Proved : Instances) {
      Named.insert(carriedAs(Name, Proved));
      Into.IsUsedAfter |= carriedAs(Name, Proved)->LiveAfter;
    }
    Into.Role = Sharing::Stepped;
    Into.Step = *InWords;
    return true;
  }

  void shareCounter(Variable &Into) {
    Into.Role = Sharing::Counter;
    const ir::CountedLoop &Form = *Made.Loop->Loop;
    for (const ProvedLoop &Proved : Instances)
      if (const ir::CarriedScalar *Scalar = carriedAs(*Into.Name, Proved);
          Scalar && Named.insert(Scalar).second && Scalar->LiveAfter) {
        Made.RestoresCounter = true;
        if (Form.Counter != Into.Name->Text || !hasKnownTrips())
          refuse("its counter " + quoted(Into.Name->Text) + " is used after it");
      }
  }

  Sharing roleOf(const ir::CarriedScalar &Scalar, const ProvedLoop &Proved, Variable &Into) {
    auto Find = [&](llvm::ArrayRef<Shared> List) {
      return llvm::is_contained(llvm::map_range(List, std::mem_fn(&Shared::Scalar)), &Scalar);
    };
    using enum ir::Op;
    if (Find(Proved.Found->Reductions) &&
        llvm::is_contained({Add, Subtract, Multiply, BitAnd, BitOr, BitXor, Min, Max},
                           Scalar.Reduces) &&
        Into.Name->Kind == ir::NameKind::Scalar) {
      Into.Reduces = Scalar.Reduces == Subtract ? Add : Scalar.Reduces;
      return Sharing::Reduction;
    }
    if (!Find(Proved.Found->Private) || Scalar.Kind == ir::CarriedKind::Induction)
      refuse("it changes " + quoted(Into.Name->Text) + " from trip to trip",
             "compute it from the counter");
    else if (Scalar.LiveAfter &&
             (Into.Name->hasElements() || Scalar.Kind != ir::CarriedKind::Private))
      refuse("later code uses what it leaves in " + quoted(Into.Name->Text));
    return Scalar.LiveAfter ? Sharing::Last : Sharing::Private;
  }

  void shareWritten(const Use &Used, Variable &Into) {
    const ir::Named &Name = Used.Name;
    if (Made.code().Extreme && llvm::is_contained(Made.code().Extreme->Names, Name.Text)) {
      Into.Role = Sharing::Extreme;
      return;
    }
    if (isCounter(Name, Made.ThreadLoops))
      return shareCounter(Into);
    if (shareStepped(Into))
      return;
    std::set<Sharing> Roles;
    for (const ProvedLoop &Proved : Instances) {
      const ir::CarriedScalar *Scalar = carriedAs(Name, Proved);
      Named.insert(Scalar);
      Roles.insert(Scalar ? roleOf(*Scalar, Proved, Into) : Sharing::ReadOnly);
    }
    const bool IsSometimesUnwritten = Roles.erase(Sharing::ReadOnly);
    if (Roles.contains(Sharing::Last))
      Roles.erase(Sharing::Private);
    if (isDeclared(Name.Text, &ir::Directive::FirstPrivate))
      Into.Role = Sharing::Copied;
    else if (Roles.empty() && isDeclared(Name.Text, &ir::Directive::Private))
      Into.Role = declaredPrivate(Name.Text);
    else if (Roles.size() > 1 || (IsSometimesUnwritten && Roles.contains(Sharing::Last)))
      refuse("its calls use " + quoted(Name.Text) + " in different ways");
    else if (!Roles.empty())
      Into.Role = IsSometimesUnwritten && Roles.contains(Sharing::Private) ? Sharing::Copied
                                                                           : *Roles.begin();
    else if (!Name.isPlain() && !Used.ByReference)
      refuse(quoted(Name.Text) + " may stand for an element of an array", "subscript the array");
    if (Into.Role == Sharing::Copied && Name.hasElements())
      refuse("it changes the pointer " + quoted(Name.Text));
    // GCC 12 loses the lanes' parts of a variable whose address is taken, as by std::max.
    Made.UsesLanes &= Into.Role != Sharing::Copied &&
                      !(Into.Role == Sharing::Reduction && (Used.ByReference || Name.IsClass));
  }

  /// A variable that is only an inner loop's own keeps its value around that loop.
  Sharing declaredPrivate(const std::string &Name) {
    if (llvm::none_of(
            Made.Loop->Directives,
            [&](const ir::Directive &Own) { return llvm::is_contained(Own.Private, Name); }) &&
        !isCounter({.Text = Name}, UINT_MAX))
      refuse("a loop in it has its own copy of " + quoted(Name));
    return Sharing::Private;
  }

  /// A record of numbers travels with the launch, and what the trips write in it must be scratch.
  void shareRecord(const Use &Used, Variable &Into) {
    const ir::Named &Name = Used.Name;
    Into.Role = Sharing::Copied;
    if (Name.PlainBytes == 0 || Name.PlainBytes > MaxRecordBytes)
      return refuse("it uses the whole object " + quoted(Name.Text), "use its members directly");
    Made.UsesLanes &= !Used.Written;
    for (const ProvedLoop &Proved : Instances) {
      const ir::Targets Found = Words.targetsOf(Name, *Proved.Launch);
      if (Found.Places.size() != 1 && Used.Written &&
          !isDeclared(Name.Text, &ir::Directive::Private))
        return refuse("it may change " + quoted(Name.Text));
      for (const ir::Pointer &At : Found.Places) {
        const bool IsScratch = Name.isPlain() && isPrivateArray(At.Target, Proved);
        if (Name.isPlain())
          Made.Data.NotMapped.insert(At.Target);
        if (!IsScratch && writesElements(At.Target, Proved))
          refuse("it changes " + quoted(Name.Text), "subscript the array that holds it");
        for (const ir::CarriedScalar &Scalar : Proved.loop().Carried)
          if (Scalar.At.Target == At.Target &&
              (!Name.isPlain() || Scalar.Kind != ir::CarriedKind::Private || Scalar.LiveAfter ||
               !Named.insert(&Scalar).second))
            refuse("it changes " + quoted(Name.Text) +
                   ", and other trips or later code may read that");
        Made.UsesLanes &= !IsScratch && !carriesPartOf(At.Target, Proved);
      }
    }
  }

  static bool isPrivateArray(const ir::Object *Target, const ProvedLoop &Proved) {
    return llvm::is_contained(llvm::map_range(Proved.Found->Private, std::mem_fn(&Shared::Array)),
                              Target);
  }

  static bool carriesPartOf(const ir::Object *Target, const ProvedLoop &Proved) {
    return llvm::any_of(Proved.loop().Carried, [&](const ir::CarriedScalar &Scalar) {
      return Scalar.At.Target == Target;
    });
  }

  static bool anyAccess(const ProvedLoop &Proved,
                        llvm::function_ref<bool(const ir::Access &)> Test) {
    bool Found = false;
    ir::walk(Proved.loop().Body, [&](ir::Path At) {
      return !(Found |= At.back()->as<ir::Access>() && Test(*At.back()->as<ir::Access>()));
    });
    return Found;
  }

  static bool writesElements(const ir::Object *Target, const ProvedLoop &Proved) {
    return anyAccess(Proved, [&](const ir::Access &Touch) {
      return Touch.Write && !Touch.Scalar && Touch.At.Target == Target;
    });
  }

  /// The host reads the table before the launch, so every trip must use the same row.
  void shareRow(const ir::Named &Row) {
    ir::Named Table = Row;
    Table.Path->Row.clear();
    for (const ProvedLoop &Proved : Instances)
      for (const ir::Pointer &At : Words.targetsOf(Table, *Proved.Launch).Places)
        Made.Data.NotMapped.insert(At.Target);
    const llvm::StringRef Subscript = llvm::StringRef(Row.Text).rsplit('[').second.drop_back();
    if (llvm::any_of(Made.code().Uses, [&](const Use &Other) {
          return Other.Written && Other.Name.Text == Subscript;
        }))
      refuse("the rows of " + quoted(llvm::StringRef(Row.Text).rsplit('[').first) +
                 " are reached through pointers",
             "flatten them into one array");
  }

  bool followsPointersOf(const ir::Named &Table) const {
    return Table.HasVectorRows || llvm::any_of(Instances, [&](const ProvedLoop &Proved) {
             const ir::Targets Found = Words.targetsOf(Table, *Proved.Launch);
             return anyAccess(Proved, [&](const ir::Access &Touch) {
               return Touch.Ty.isPointer() && placement::leadsTo(Found, Touch.At.Target);
             });
           });
  }

  /// The kernel follows the table's pointers, so all its rows are mapped with it.
  void shareRows(Variable &Into) {
    const ir::Named Rows = placement::rowsOf(*Into.Name);
    for (const ProvedLoop &Proved : Instances) {
      const ir::Targets Found = Words.targetsOf(Rows, *Proved.Launch);
      if (Found.MayBeOther)
        refuse("it follows pointers that " + quoted(Rows.Text) + " holds",
               "keep the data in one flat array");
      for (const ir::Pointer &At : Found.Places)
        for (const ir::Object *Level : Proved.Launch->Owner->Tables.of(At.Target)->Levels) {
          Made.Data.NotMapped.insert(Level);
          if (writesElements(Level, Proved))
            refuse("it changes the rows of " + quoted(Rows.Text), "move that out of the loop");
        }
    }
    Into.Role = Sharing::Mapped;
    Made.Data.Arrays.push_back(Rows);
  }

  /// The elements of the allocation or the vector \p Name, in words that hold in every call.
  std::optional<Expr> lengthOf(const ir::Named &Name) const {
    const placement::Instance &First = *Instances.front().Launch;
    for (const ir::Pointer &At : Words.targetsOf(Name, First).Places)
      for (const placement::Section &Whole : Words.wholeOf(First, *At.Target))
        if (Whole.Array.Text == Name.Text && Whole.Count && !Whole.MayBeNull &&
            !Whole.Array.MeansRows &&
            llvm::none_of(Words.Words.meaningsIn(*Whole.Count),
                          [](const auto *Word) { return Word->Subscript; }) &&
            llvm::all_of(Instances, [&](const ProvedLoop &Proved) {
              return Words.isWholeAt(Whole, *Proved.Launch);
            }))
          return Whole.Count;
    return std::nullopt;
  }

  /// Whether the loop can reach what \p Name leads to by another name too.
  bool hasOtherName(const ir::Named &Name) const {
    return llvm::any_of(Instances, [&](const ProvedLoop &Proved) {
      return llvm::any_of(Words.targetsOf(Name, *Proved.Launch).Places, [&](const ir::Pointer &At) {
        return llvm::any_of(Made.code().Uses, [&](const Use &Other) {
          return &Other.Name != &Name && Other.Name.Kind != ir::NameKind::Scalar &&
                 placement::leadsTo(Words.targetsOf(Other.Name, *Proved.Launch), At.Target);
        });
      });
    });
  }

  /// A private array lies on each thread's stack if it is declared, and small enough.
  Sharing findRoomFor(const Use &Used, Variable &Into) {
    const bool IsDeclared = isOwnArray(Used.Name);
    const bool Fits = IsDeclared && llvm::all_of(Instances, [&](const ProvedLoop &Proved) {
                        return llvm::all_of(Words.targetsOf(Used.Name, *Proved.Launch).Places,
                                            [&](const ir::Pointer &At) {
                                              return putOnStack(*At.Target, Proved, Made);
                                            });
                      });
    if (Fits)
      return Sharing::Private;
    if (!IsDeclared)
      Into.Count = lengthOf(Used.Name);
    if ((!IsDeclared && (!Into.Count || hasOtherName(Used.Name))) || !Used.CanBeRenamed ||
        Used.Written || Used.Name.TypeBefore.empty() || Made.HasForeignPort || Fn.isRepeated() ||
        Made.Loop->Loop->Call || !Made.code().Prefaces.empty() ||
        llvm::is_contained(Used.Name.ElementBytes, 0))
      refuse("every trip works in " + quoted(Used.Name.Text),
             "give each trip a small array of its own");
    Made.UsesLanes = false;
    return Sharing::Scratch;
  }

  void shareArray(const Use &Used, Variable &Into) {
    const ir::Named &Name = *Into.Name;
    const bool IsOwnArray = isOwnArray(Name);
    if (IsOwnArray && isDeclared(Name.Text, &ir::Directive::Private)) {
      declaredPrivate(Name.Text);
      Into.Role = findRoomFor(Used, Into);
      return;
    }
    if (Name.Kind != ir::NameKind::Pointer && isDeclared(Name.Text, &ir::Directive::FirstPrivate))
      refuse("each thread has its own copy of " + quoted(Name.Text),
             "declare it in the loop, or share it");
    if (Name.Path && !Name.Path->Row.empty())
      shareRow(Name);
    if (Name.RowLevels > 0 && Into.Role != Sharing::Stepped && followsPointersOf(Name))
      return shareRows(Into);
    bool IsScratch = false, IsShared = false;
    for (const ProvedLoop &Proved : Instances)
      for (const ir::Pointer &At : Words.targetsOf(Name, *Proved.Launch).Places) {
        const bool IsOwn = isPrivateArray(At.Target, Proved);
        IsScratch |= IsOwn;
        IsShared |= !IsOwn && anyAccess(Proved, [&](const ir::Access &Touch) {
          return Touch.At.Target == At.Target;
        });
        if (IsOwn)
          Made.Data.NotMapped.insert(At.Target);
        if (anyAccess(Proved, [&](const ir::Access &Touch) {
              return Touch.At.Target == At.Target && Touch.Ty.isPointer() &&
                     (Name.Kind == ir::NameKind::Pointer || !Touch.Scalar);
            }))
          refuse("it follows pointers that " + quoted(Name.Text) + " holds",
                 "keep the data in one flat array");
      }
    if (IsScratch && (IsShared || Into.Role == Sharing::Stepped))
      refuse("every trip works in " + quoted(Name.Text), "give each trip a small array of its own");
    if (Into.Role != Sharing::Stepped)
      Into.Role = IsScratch ? findRoomFor(Used, Into) : Sharing::Mapped;
    if (!IsScratch)
      Made.Data.Arrays.push_back(Name);
  }

  /// Two names for one scalar that the loop writes must stay one variable.
  void findAlias(const Use &Used, Variable &Own) {
    if (Own.Name->Kind == ir::NameKind::Record || Own.Name->Kind == ir::NameKind::Array ||
        Own.Role == Sharing::Member || Own.Role == Sharing::Extreme ||
        Own.Role == Sharing::Stepped || llvm::none_of(Instances, [&](const ProvedLoop &Proved) {
          return carriedAs(*Own.Name, Proved);
        }))
      return;
    for (const Variable &Other : Made.Variables) {
      auto IsSame = [&](const ProvedLoop &Proved) {
        return carriedAs(*Own.Name, Proved) &&
               carriedAs(*Own.Name, Proved) == carriedAs(*Other.Name, Proved);
      };
      if (&Other == &Own || Other.Role <= Sharing::Mapped || Other.Role >= Sharing::Alias ||
          Other.Name->Kind == ir::NameKind::Record || llvm::none_of(Instances, IsSame))
        continue;
      if (!Used.CanBeRenamed || Own.Name->hasElements() || Own.Role == Sharing::Counter ||
          !llvm::all_of(Instances, IsSame))
        return refuse(quoted(Own.Name->Text) + " may be another name for " +
                      quoted(Other.Name->Text));
      Own = {Own.Name, Sharing::Alias, ir::Op::None, Other.Name};
      return;
    }
    if (Own.Role <= Sharing::Mapped)
      refuse("it writes " + quoted(Own.Name->Text) + " under another name");
  }

  /// An algorithm's own variable, for which the port declares one.
  bool isSumOfCall(const ir::CarriedScalar &Scalar) {
    const std::optional<ir::AlgorithmCall> &Call = Made.Loop->Loop->Call;
    using enum ir::Op;
    if (!Call || Call->ResultType.empty() || Scalar.Kind != ir::CarriedKind::Reduction ||
        !llvm::is_contained({Add, Multiply, Min, Max}, Scalar.Reduces) ||
        (Made.CallReduces != None && Made.CallReduces != Scalar.Reduces) ||
        Sums++ >= Instances.size())
      return false;
    Made.CallReduces = Scalar.Reduces;
    Made.UsesLanes &= Scalar.Reduces == Add;
    return true;
  }

  /// A write under any other name would be shared by all threads, or would stay on the device.
  void checkAllAreNamed(const ProvedLoop &Proved) {
    for (const ir::CarriedScalar &Scalar : Proved.loop().Carried)
      if (!Named.contains(&Scalar) && !isSumOfCall(Scalar) &&
          !(Scalar.Kind == ir::CarriedKind::Induction && !Scalar.LiveAfter))
        refuse("it writes " + quoted(Scalar.Name) + " under another name");
    for (const Shared &Own : Proved.Found->Private)
      if (Own.Array && !Made.Data.NotMapped.contains(Own.Array))
        refuse("every trip works in " + quoted(Own.Name),
               "give each trip a small array of its own");
    for (const ir::Named &Name : Made.Data.Arrays)
      for (const ir::Pointer &At : Words.targetsOf(Name, *Proved.Launch).Places)
        if (Made.Data.NotMapped.contains(At.Target) ||
            (Name.Kind == ir::NameKind::Pointer && carriesPartOf(At.Target, Proved)))
          refuse(quoted(Name.Text) + " leads into " + quoted(At.Target->Name) +
                 ", of which each thread has a copy");
  }

  const llvm::ArrayRef<ProvedLoop> Instances;
  placement::Sections &Words;
  Kernel &Made;
  const ir::SourceFunction &Fn;
  unsigned Line = 0;
  size_t Sums = 0; ///< The instances in which an algorithm has its own.
  llvm::DenseSet<const ir::CarriedScalar *> Named;
  std::optional<Refusal> Why;
};

} // namespace

std::optional<Refusal> shareVariables(llvm::ArrayRef<ProvedLoop> Instances,
                                      placement::Sections &Words, Kernel &Into) {
  return VariableSharer(Instances, Words, Into).run();
}

} // namespace offload::advice::plan
