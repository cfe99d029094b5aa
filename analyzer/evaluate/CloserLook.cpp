#include "analyzer/evaluate/CloserLook.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {
namespace {

bool isKernel(const ir::Node &Subject) {
  return Subject.as<ir::Region>() && Subject.as<ir::Region>()->OnDevice != 0;
}

bool usesDevice(const ir::Node &Subject) {
  return isKernel(Subject) || Subject.as<ir::Transfer>() || Subject.as<ir::Map>();
}

bool holds(const ir::Block &Nodes, llvm::function_ref<bool(const ir::Node &)> Wanted) {
  bool Found = false;
  ir::walk(Nodes, [&](ir::Path At) { return !(Found = Found || Wanted(*At.back())); });
  return Found;
}

bool computesReals(const ir::Node &Subject) {
  return Subject.as<ir::Work>() && Subject.as<ir::Work>()->Ty.isFloating();
}

bool encloses(const ir::RegionMark &Loop, const Location &Place) {
  return Place.File == Loop.Where.File && Loop.Where.Begin < Place.Begin &&
         Place.Line <= Loop.EndLine;
}

class Finder {
public:
  explicit Finder(const ir::EffectTree &Tree) : Tree(Tree) {}

  OpenAmounts run() && {
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (usesDevice(*At.back()))
        visitCommand(At);
      else if (const auto *Skipped = At.back()->as<ir::Opaque>())
        Out.Hidden += Skipped->Kind == ir::Obstacle::Limit;
      return !isKernel(*At.back());
    });
    Out.Places = Open.size();
    if (Open.empty())
      return std::move(Out);
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (const auto *Repeated = At.back()->as<ir::Loop>())
        visitHostLoop(At.back()->Where, *Repeated);
      return !isKernel(*At.back());
    });
    return std::move(Out);
  }

private:
  std::optional<int64_t> mostTrips(const ir::Loop &Repeated) const {
    return Tree.Sizes.apply(Repeated.End - Repeated.Begin).smallConstant();
  }

  void visitCommand(ir::Path At) {
    bool IsOpen = false;
    LoopMask Suspects = 0;
    auto Note = [&](const Expr &Amount) {
      const Expr Left = Tree.Sizes.apply(Amount);
      if (!Left.hasData() && sizesIn(Left).empty())
        return;
      IsOpen = true;
      Suspects |= Left.loops();
    };
    for (const ir::Node *Step : At) {
      if (const auto *Choice = Step->as<ir::Branch>()) {
        Note(Choice->Condition);
      } else if (const auto *Copy = Step->as<ir::Transfer>()) {
        Note(Copy->Bytes);
      } else if (const auto *Mapping = Step->as<ir::Map>()) {
        Note(Mapping->Bytes);
      } else if (const auto *Repeated = Step->as<ir::Loop>()) {
        Note(Repeated->End - Repeated->Begin);
        IsOpen |= Repeated->StopsEarly.has_value();
        Suspects |= Repeated->StopsEarly ? loopBit(Repeated->Depth) : 0;
      }
    }
    // What differs between the threads of a kernel is data, whatever the host does.
    if (const auto *Kernel = At.back()->as<ir::Region>()) {
      const LoopMask Inside =
          loopsFrom(llvm::count_if(At, [](const ir::Node *Step) { return Step->as<ir::Loop>(); }));
      ir::walk(Kernel->Body, [&](ir::Path Within) {
        if (const auto *Repeated = Within.back()->as<ir::Loop>();
            Repeated && !Repeated->StopsEarly &&
            (Repeated->DeclaredParallel || !(Repeated->End.dataLoops() & Inside)))
          Note(Repeated->End);
        return true;
      });
    }
    if (!IsOpen)
      return;
    Open.insert(placeOfLoop(At.back()->Where));
    const auto Outermost = llvm::find_if(At, [&](const ir::Node *Step) {
      const auto *Repeated = Step->as<ir::Loop>();
      return Repeated && (Suspects & loopBit(Repeated->Depth)) &&
             (Repeated->StopsEarly || mostTrips(*Repeated).value_or(0) <= MaxUnrolledTrips);
    });
    if (Outermost == At.end())
      return;
    Out.Suspects.insert(placeOfLoop((*Outermost)->Where));
    // A jump out of a whole nest is settled only if every loop that it leaves is followed.
    if (const std::optional<Remark> &Jump = (*Outermost)->as<ir::Loop>()->StopsEarly)
      for (const ir::Node *Step : ir::Path(Outermost, At.end()))
        if (const auto *Inner = Step->as<ir::Region>();
            Inner && !isKernel(*Step) && encloses(*Inner->Mark, Jump->Where))
          Out.Suspects.insert(placeOfLoop(Step->Where));
  }

  /// The sizes may also come from a short search, or be kept in a small array.
  void visitHostLoop(const Location &Where, const ir::Loop &Repeated) {
    const int64_t Trips = mostTrips(Repeated).value_or(INT64_MAX);
    auto KeepsBooks = [&] {
      return !holds(Repeated.Body, [](const ir::Node &Step) {
        return computesReals(Step) || Step.as<ir::Loop>() || usesDevice(Step);
      });
    };
    auto Allocates = [](const ir::Node &Step) {
      return Step.as<ir::Alloc>() &&
             Step.as<ir::Alloc>()->Target->Kind == ir::Object::Storage::Heap;
    };
    if (Repeated.DeclaredParallel)
      return;
    if ((Trips <= (Repeated.StopsEarly ? MaxUnrolledTrips : MaxTripsOfBookkeeping) &&
         KeepsBooks()) ||
        (Trips <= MaxTripsOfBookkeeping && holds(Repeated.Body, Allocates)))
      Out.Suspects.insert(placeOfLoop(Where));
  }

  const ir::EffectTree &Tree;
  LoopPlaces Open;
  OpenAmounts Out;
};

} // namespace

OpenAmounts findOpenAmounts(const ir::EffectTree &Tree) { return Finder(Tree).run(); }

} // namespace offload::evaluate
