// cuFFT and hipFFT. A plan keeps the shape of its transform.

#include "analyzer/frontend/models/gpulibs/Libraries.h"

namespace offload::frontend::models::gpulibs {

using ir::Value;

namespace {

void setShape(Lowering &Lowerer, const Value &Plan, const Value &Rows, const Value &Length,
              const Value &Batch, const Value &Padded) {
  setNumber(Lowerer, Plan, "rows", Rows); // The product of all extents but the last.
  setNumber(Lowerer, Plan, "length", Length);
  setNumber(Lowerer, Plan, "batch", Batch);
  setNumber(Lowerer, Plan, "padded", Padded);
}

Value planIn(Call &Site) {
  if (Site.name().contains("fftPlan"))
    return makeDescriptor(Site, 0);
  return Site.Lowerer.save(Site.Lowerer.convert(Site.scalar(0), ir::PointerType));
}

/// (plan, extents..., type), and for one dimension a batch after that.
Outcome planBox(Call &Site) {
  const size_t Rank = Site.name().drop_back().back() - '0';
  std::vector<Value> Outer;
  for (const size_t Index : llvm::seq<size_t>(1, Rank))
    Outer.push_back(sizeArgument(Site, Index));
  setShape(Site.Lowerer, planIn(Site), product(Outer), sizeArgument(Site, Rank),
           Rank == 1 ? sizeArgument(Site, 3) : ir::integer(1), ir::integer(0));
  return Nothing;
}

/// (plan, rank, extents, input's box, stride, distance, output's box, stride, distance, type,
/// batch)
Outcome planMany(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Last = Lowerer.save(sizeArgument(Site, 1) - ir::integer(1));
  const Value Rows = Lowerer.temporary(ir::SizeType), Length = Lowerer.temporary(ir::SizeType);
  auto Extent = [&](int64_t Dimension) {
    return Lowerer.convert(
        ir::load(elementAt(Site.scalar(2), ir::integer(Dimension), ir::IntType), ir::IntType),
        ir::SizeType);
  };
  Lowerer.assign(Rows, ir::integer(1));
  Lowerer.assign(Length, Extent(0));
  for (const int64_t Dimension : {1, 2})
    Lowerer.branch(
        ir::derived(ir::Op::LessEqual, ir::BoolType, {ir::integer(Dimension), Last}), [&] {
          Lowerer.assign(Rows, ir::load(Rows, ir::SizeType) * ir::load(Length, ir::SizeType));
          Lowerer.assign(Length, Extent(Dimension));
        });
  setShape(
      Lowerer, planIn(Site), ir::load(Rows, ir::SizeType), ir::load(Length, ir::SizeType),
      sizeArgument(Site, 10),
      ir::derived(ir::Op::BitOr, ir::BoolType, {isSet(Site.scalar(3)), isSet(Site.scalar(6))}));
  return Nothing;
}

/// The logarithm to base 2, rounded up, for as many points as an `int` holds.
Value stagesFor(const Value &Points) {
  Value Stages = ir::integer(0);
  for (int64_t Power = 1; Power <= std::numeric_limits<int>::max(); Power *= 2)
    Stages = std::move(Stages) +
             ir::derived(ir::Op::Min, ir::SizeType,
                         {ir::integer(1), (Points - ir::integer(1)) / ir::integer(Power)});
  return Stages;
}

/// (plan, input, output), where the name ends in the kinds of the two: R2C.
Outcome transform(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Plan = planIn(Site), From = Site.scalar(1), To = Site.scalar(2);
  auto Shape = [&](llvm::StringRef Name) { return Lowerer.save(numberIn(Plan, Name)); };
  const Value Length = Shape("length"), Lines = Lowerer.save(Shape("rows") * Shape("batch"));
  const Value Stages = Lowerer.save(stagesFor(Lowerer.save(Shape("rows") * Length)));
  const Value Padded = Shape("padded");
  const char Source = Site.name().take_back(3).front(), Target = Site.name().back();
  const uint16_t Bytes = Source == 'Z' || Source == 'D' ? 8 : 4;
  const ir::Type Real{ir::TypeKind::Float, Bytes};
  const ir::Type Complex{ir::TypeKind::Complex, static_cast<uint16_t>(2 * Bytes)};
  auto IsReal = [](char Kind) { return Kind == 'R' || Kind == 'D'; };
  // The spectrum of real data is symmetric, and only half of it is kept.
  const Value Spectrum =
      Source == Target ? Length : Lowerer.save(Length / ir::integer(2) + ir::integer(1));
  auto ForEach = [&](const Value &Array, char Kind, llvm::function_ref<void(Value, ir::Type)> Use) {
    const ir::Type Ty = IsReal(Kind) ? Real : Complex;
    Lowerer.parallelFor(ir::integer(0), Lines * (IsReal(Kind) ? Length : Spectrum),
                        [&](const Value &Index) { Use(elementAt(Array, Index, Ty), Ty); });
  };
  auto Run = [&] {
    ForEach(From, Source, [&](Value Place, ir::Type Ty) {
      Lowerer.emit(ir::StmtKind::Evaluate, {ir::load(std::move(Place), Ty, Site.Where)});
    });
    // The customary count: five operations for each complex point and stage.
    Lowerer.parallelFor(ir::integer(0), Lines * Spectrum, [&](const Value &) {
      Lowerer.countedLoop(Stages * ir::integer(5), [&](const Value &) {
        Lowerer.emit(
            ir::StmtKind::Evaluate,
            {ir::operation(ir::Op::Add, Real, {ir::unknown(Real), ir::unknown(Real)}, Site.Where)});
      });
    });
    ForEach(To, Target, [&](Value Place, ir::Type Ty) {
      Lowerer.assign(std::move(Place), ir::unknown(Ty, (Site.name() + "()").str()));
    });
  };
  // A real transform in place has gaps after its rows.
  const Value HasGaps = Source == Target ? isSet(Padded)
                                         : ir::derived(ir::Op::BitOr, ir::BoolType,
                                                       {isSet(Padded), isEqual(From, To)});
  onDevice(Site, "cufft", [&] {
    ifKnown(
        Lowerer, HasGaps,
        [&] { Lowerer.opaque(ir::Obstacle::Unsupported, "transforms data with gaps", {From, To}); },
        Run);
  });
  return Nothing;
}

} // namespace

void addFft(Registry &Into) {
  auto Add = [&](llvm::StringRef Names, const Model &Lower) {
    addEach(Into, {"cufft", "hipfft"}, Names, succeeding(Lower));
  };
  Add("Create", [](Call &Site) { return makeDescriptor(Site, 0); });
  Add("Plan1d Plan2d Plan3d MakePlan1d MakePlan2d MakePlan3d", planBox);
  Add("PlanMany MakePlanMany", planMany);
  Add("ExecC2C ExecR2C ExecC2R ExecZ2Z ExecD2Z ExecZ2D", transform);
  Add("Destroy SetStream SetAutoAllocation SetWorkArea", ignore);
}

} // namespace offload::frontend::models::gpulibs
