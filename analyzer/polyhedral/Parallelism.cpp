#include "analyzer/polyhedral/Parallelism.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/sets/Dependences.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Liveness.h"
#include "analyzer/polyhedral/sets/Traffic.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

#include "llvm/ADT/MapVector.h"

namespace offload::polyhedral {
namespace {

using Kind = ParallelismKind;

/// A longer subscript has had whole statements put into it, and no reader would know it again.
constexpr size_t LongestSubscript = 48;

std::string subscript(const Expr &Index) {
  const std::string Text = toString(Index);
  return "[" + (Text.size() > LongestSubscript ? "..." : Text) + "]";
}

/// "x[i - 1]", with the subscripts of a typed array apart.
std::string spell(const ir::Access &Touch) {
  const ir::Object &Target = *Touch.At.Target;
  std::string Text = Target.Name;
  Expr Rest = Touch.At.Offset;
  for (const Expr &Stride : Target.Strides) {
    const Division Parts = divide(Rest, Stride);
    Text += subscript(Parts.Quotient);
    Rest = Parts.Remainder;
  }
  return Text + subscript(floorDiv(Rest, std::max<int64_t>(Target.ElementBytes, 1)));
}

Remark remarkOn(const LoopAccess &LoopAccess) {
  return {LoopAccess.At->Where,
          (LoopAccess.access().Write ? "writes " : "reads ") + spell(LoopAccess.access())};
}

bool hasWrite(llvm::ArrayRef<LoopAccess> Accesses) {
  return llvm::any_of(Accesses, [](const LoopAccess &Access) { return Access.access().Write; });
}

/// Whether trips might have to keep their order because of it, even if it touches no array.
bool ordersTrips(const ir::Opaque &Hidden) {
  using enum ir::Obstacle;
  return Hidden.Unbounded || llvm::is_contained({NoBody, IndirectCall, LinkedData, InputOutput,
                                                 Communication, HostLibrary, Throw, Limit},
                                                Hidden.Kind);
}

class Classifier {
public:
  Classifier(Context &Ctx, ir::Path Subject)
      : Ctx(Ctx), Shared(Ctx.workspace()), Subject(Subject), Loop(*Subject.back()->as<ir::Loop>()) {
  }
  Parallelism classify();
  Parallelism classifyScalars();

  bool IgnoresLastValues = false;

private:
  void note(Kind Kind, const Remark &Reason, std::optional<Conflict> Between = std::nullopt);
  void checkControl();
  void checkObstacles();
  bool mayBeWrittenUnseen(const ir::CarriedScalar &Scalar) const;
  void checkScalar(const ir::CarriedScalar &Scalar);
  void collectAccesses();
  void checkArray(const ir::Object &Target, llvm::ArrayRef<LoopAccess> Accesses);
  bool canBePrivate(const ir::Object &Target);
  bool isOwnedByTrip(const ir::Object &Target) const {
    return Target.AddressSpace == ir::Space::Group || Shared.Index.isAllocatedIn(Target, Subject);
  }

  Context &Ctx;
  Workspace &Shared;
  ir::Path Subject;
  const ir::Loop &Loop;
  llvm::MapVector<const ir::Object *, std::vector<LoopAccess>> ByObject;
  Parallelism Made;
  Quantity Precision;
};

/// Keeps the reasons for the worst kind so far.
void Classifier::note(Kind Kind, const Remark &Reason, std::optional<Conflict> Between) {
  if (Kind > Made.Kind) {
    Made.Kind = Kind;
    Made.Reasons.clear();
    Made.Between.reset();
  }
  if (Kind == Made.Kind && Made.Reasons.size() < MostReasons &&
      !llvm::is_contained(Made.Reasons, Reason))
    Made.Reasons.push_back(Reason);
  if (Kind == Made.Kind && !Made.Between)
    Made.Between = std::move(Between);
}

void Classifier::checkControl() {
  if (Loop.StopsEarly)
    note(Kind::Unknown, *Loop.StopsEarly);
  else if (Loop.End.hasRole(Symbol::Role::Trips))
    note(Kind::Unknown, {Subject.back()->Where, "the number of trips is not known when it starts"});
  const Quantity &Wraps = checkWraps(Shared, Subject);
  for (const Remark &Reason : Wraps.Reasons)
    note(Kind::Unknown, Reason);
}

void Classifier::checkObstacles() {
  for (const ir::Node *Obstacle : Shared.Index.obstaclesIn(Subject)) {
    const auto &Hidden = *Obstacle->as<ir::Opaque>();
    auto IsShared = [&](const ir::Object *Target) { return !isOwnedByTrip(*Target); };
    auto IsWritten = [&](const ir::Object *Target) {
      const auto *Found = ByObject.find(Target); // Which has only the shared ones.
      return Found != ByObject.end() && hasWrite(Found->second);
    };
    if (ordersTrips(Hidden) || llvm::any_of(Hidden.Writes, IsShared) ||
        llvm::any_of(Hidden.Reads, IsWritten))
      note(Kind::Unknown, {Obstacle->Where, Hidden.Reason});
  }
}

/// Code that was not followed is taken to write all that it can reach, which proves no dependence.
bool Classifier::mayBeWrittenUnseen(const ir::CarriedScalar &Scalar) const {
  return llvm::any_of(Shared.Index.obstaclesIn(Subject), [&](const ir::Node *Obstacle) {
    const auto &Hidden = *Obstacle->as<ir::Opaque>();
    return Hidden.Kind == ir::Obstacle::Limit ||
           (Hidden.Unbounded && Hidden.Kind != ir::Obstacle::LinkedData &&
            Obstacle->Where == Scalar.Written);
  });
}

void Classifier::checkScalar(const ir::CarriedScalar &Scalar) {
  using enum ir::CarriedKind;
  const polyhedral::Shared Entry{Scalar.Name, nullptr, &Scalar, Scalar.Reduces, Scalar.LiveAfter};
  const std::string Name = "'" + Scalar.Name + "'";
  if (Scalar.Kind == Private)
    Made.Private.push_back(Entry);
  else if (Scalar.Kind == Reduction)
    Made.Reductions.push_back(Entry);
  else if (Scalar.Kind == Conditional)
    note(Kind::Unknown, {Scalar.Written, Name + " keeps the value of the last trip that sets it"});
  else if (Scalar.Kind == Recurrence && mayBeWrittenUnseen(Scalar))
    note(Kind::Unknown, {Scalar.Read, "a trip may need the " + Name + " of the one before"});
  else if (Scalar.Kind == Recurrence)
    note(Kind::Serial, {Scalar.Read, "each trip needs the " + Name + " of the one before"},
         Conflict{Scalar.Name,
                  {Scalar.Written, "writes " + Scalar.Name},
                  {Scalar.Read, "reads " + Scalar.Name}});
}

void Classifier::collectAccesses() {
  llvm::SmallVector<const ir::Node *, 16> Steps;
  ir::walk(Loop.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || Touch->Scalar || isOwnedByTrip(*Touch->At.Target))
      return true;
    Steps.assign(1, Subject.back());
    Steps.append(At.begin(), At.end() - 1);
    Quantity Imprecision;
    Nest Loops = nestOf(Shared, Steps, At.back(), Imprecision);
    ByObject[Touch->At.Target].push_back(
        {At.back(), std::move(Loops), Imprecision.Exactness == Bound::Exact});
    return true;
  });
}

/// Each trip writes what it reads, and nothing reads it afterwards.
bool Classifier::canBePrivate(const ir::Object &Target) {
  if (!IgnoresLastValues && isLiveAfter(Shared, Target, Subject, false))
    return false;
  const auto Trip = traceFlow(Shared, frameOf(Shared, Subject, nullptr), Loop.Body,
                              {.WithOuterData = true, .Only = &Target});
  return Trip.empty() || isEmpty(Ctx, Trip.front().Exposed) == Answer::Yes;
}

void Classifier::checkArray(const ir::Object &Target, llvm::ArrayRef<LoopAccess> Accesses) {
  // Where all trips touch the same places, no search through the pairs is needed to find conflicts.
  const bool IsScratch =
      llvm::all_of(Accesses,
                   [&](const LoopAccess &Own) {
                     return Own.access().At.Row.empty() &&
                            !(Own.access().At.Offset.loops() & loopBit(Loop.Depth));
                   }) &&
      Target.Kind == ir::Object::Storage::Local;
  if (IsScratch && canBePrivate(Target))
    return Made.Private.push_back({Target.Name, &Target});
  const Dependences Found = findDependences(Shared, Subject, Accesses);
  if (!IsScratch && Found.Kind != DependenceKind::None && canBePrivate(Target))
    return Made.Private.push_back({Target.Name, &Target});
  inherit(Precision, Found.Precision);
  llvm::append_range(Made.TypedRows, Found.TypedRows);
  if (Found.Kind == DependenceKind::None)
    return;
  if (!Found.Earlier)
    return note(Kind::Unknown, Found.Precision.Reasons.front());
  if (const ir::Access &Touch = Found.Earlier->access(); Found.Kind == DependenceKind::Updates) {
    Made.Reductions.push_back(
        {Target.Name, &Target, nullptr, reductionOf(Touch), true, Touch.Atomic});
    return;
  }
  const bool Certain = Found.Kind == DependenceKind::Certain;
  Conflict Between{Target.Name, remarkOn(*Found.Earlier), remarkOn(*Found.Later), Target.PerThread};
  const Remark Reason{Between.Second.Where,
                      "one trip " + Between.First.Text + " and a later one " + Between.Second.Text +
                          (Certain ? ", the same element" : ", which may be the same element")};
  note(Certain ? Kind::Serial : Kind::Unknown, Reason, std::move(Between));
}

Parallelism Classifier::classifyScalars() {
  checkControl();
  for (const ir::CarriedScalar &Scalar : Loop.Carried)
    checkScalar(Scalar);
  return Made;
}

Parallelism Classifier::classify() {
  classifyScalars();
  if (Loop.DeclaredParallel || !Shared.Index.isHopeless(Subject))
    collectAccesses();
  checkObstacles();
  bool Writes = false;
  for (const auto &[Target, Accesses] : ByObject)
    if (Made.Kind != Kind::Serial && hasWrite(Accesses)) {
      Writes = true;
      checkArray(*Target, Accesses);
    }

  if (Made.Kind == Kind::Unknown && Loop.DeclaredParallel) {
    Made = {.Private = std::move(Made.Private), .Reductions = std::move(Made.Reductions)};
    assume(Precision,
           {Subject.back()->Where, "the trips are independent, as the program declares"});
  }
  if (Made.Kind == Kind::Parallel && !Made.Reductions.empty())
    Made.Kind = Kind::Reduction;
  if (Writes && Made.Kind <= Kind::Reduction)
    assumeSeparate(Precision, llvm::to_vector(ByObject.keys()));
  Made.Assumptions = std::move(Precision.Assumptions);
  Made.Conditions = std::move(Precision.Conditions);
  return std::move(Made);
}

} // namespace

const Parallelism &classifyLoop(Context &Ctx, ir::Path Subject) {
  return Ctx.workspace().remember(keyOf(Subject),
                                  [&] { return Classifier(Ctx, Subject).classify(); });
}

Parallelism classifyWithOwnScratch(Context &Ctx, ir::Path Subject) {
  Classifier Lenient(Ctx, Subject);
  Lenient.IgnoresLastValues = true;
  return Lenient.classify();
}

Parallelism classifyScalars(Context &Ctx, ir::Path Subject) {
  return Classifier(Ctx, Subject).classifyScalars();
}

} // namespace offload::polyhedral
