//===- RegionModel.h - A region's launches and copies, at any size --------===//
//
// Everything symbolic is done once, on construction. A point of a sweep then
// costs only arithmetic on doubles.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Executions.h"
#include "analyzer/advice/timing/Workloads.h"
#include "costmodel/Times.h"

namespace offload::advice {

/// The executions of a region in its frame, as numbers. Points into its RegionModel.
struct RegionWork {
  struct Kernel {
    costmodel::Workload Work;
    double Repeats = 1;
    const Launch *Plan = nullptr;
    const Code *Source = nullptr;

    /// Roughly, in one launch.
    costmodel::ArrayBytes bytesTouched(const ir::Object &Target) const;
    /// For all arrays, since one of them takes as long to find. Filled when first needed.
    mutable std::vector<costmodel::ArrayBytes> Touched;
  };
  struct Copy {
    double Bytes = 0;
    costmodel::Direction Way = costmodel::Direction::ToDevice;
    costmodel::HostMemory From = costmodel::HostMemory::Pageable;
    bool OnlyPreserves = false; ///< It goes in so that the copy back loses nothing.
  };

  double Executions = 1;
  std::vector<Kernel> Kernels; ///< Of all executions.
  std::vector<Copy> Copies;    ///< Of one, the largest.
  double DeviceBytes = 0;      ///< What must be on the device at once.

  double bytesCopied(costmodel::Direction Way) const;
};

costmodel::HostMemory memoryOf(ir::Space AddressSpace);

struct ModelSettings {
  const FactTable &Facts;
  size_t Frame = 0;    ///< As in PriceRequest. The length of the path gives one execution.
  double TeamSize = 1; ///< As in EvaluationContext.
};

class RegionModel {
public:
  RegionModel(polyhedral::Context &Ctx, ir::Path Subject, std::vector<Launch> Launches,
              const ModelSettings &Settings);
  /// One execution, as findLaunches() would port it, under the default facts.
  RegionModel(polyhedral::Context &Ctx, ir::Path Subject, double TeamSize);

  /// Adds the copies that the region needs; without this there are none.
  void addCopies(polyhedral::Context &Ctx, ir::Path Subject, bool UnifiedMemory);

  /// Makes \p Name the main size, if the region's trips depend on a size that is spelt so.
  bool selectMainSize(llvm::StringRef Name);
  /// What a sweep varies. Where sizes are missing, all of those together.
  llvm::ArrayRef<Expr> mainSizes() const { return Main; }
  llvm::ArrayRef<Expr> missingSizes() const { return Missing; }
  std::optional<double> mainValue() const;

  const Launch *onlyLaunch() const {
    return Parts.size() == 1 && !Parts[0].Runs.repeats() ? &Parts[0].Plan : nullptr;
  }
  const std::optional<Remark> &unpriced() const { return Unpriced; }
  llvm::ArrayRef<Guess> guesses() const { return Guesses; }
  llvm::ArrayRef<Remark> unfollowed() const { return Unfollowed; }
  size_t instructions() const;

  /// With the main size at \p Size, if one is given; it must be, while sizes are missing.
  RegionWork workAt(std::optional<double> Size, DataScenario Data = DataScenario::Typical) const;

private:
  struct Part {
    Launch Plan;
    Code Compiled;
    Executions Runs;
    llvm::SmallVector<unsigned, 8> Counters; ///< The positions of the loops around it, by depth.
  };
  struct Amount {
    std::optional<Formulas::Handle> Bytes; ///< Nothing if the workloads must tell.
    bool IsLoose = false;                  ///< It counts a gather's accesses, not its table.
  };
  struct Travelling {
    const ir::Object *Target = nullptr; ///< Null for the scalar results.
    std::optional<Amount> In, Out;
    Amount Held;
    bool Preserved = false;
    costmodel::HostMemory From = costmodel::HostMemory::Pageable;
  };

  void addPart(polyhedral::Context &Ctx, Launch Plan, const ModelSettings &Settings);
  void guessLaunchSizes(const Launch &Plan, const FactTable &Facts);
  void require(const Executions &Runs, const Location &Where, const FactTable &Facts);
  void chooseMainSize();
  void readInputs(llvm::ArrayRef<Expr> Inputs);
  std::vector<double> inputsAt(llvm::ArrayRef<Expr> Inputs, std::optional<double> Size,
                               DataScenario Data) const;
  std::vector<RegionWork::Kernel> kernelsOf(const Part &Part, EvaluationContext Given,
                                            std::optional<double> Size, double Outside) const;
  void addCopiesAt(llvm::ArrayRef<double> Values, DataScenario Data, RegionWork &Into) const;

  const Bindings &Sizes;
  double TeamSize;
  Formulas Table;
  Executions OwnRuns;
  std::vector<Part> Parts;
  std::vector<Travelling> Arrays;
  llvm::SetVector<Expr> Required;
  std::vector<Expr> Missing, Main;
  llvm::DenseMap<Expr, std::optional<double>> InputValues;
  llvm::DenseMap<Expr, Ranged> Counts; ///< Those of the inputs that are guessed.
  std::optional<Remark> Unpriced;
  std::vector<Guess> Guesses;
  std::vector<Remark> Unfollowed;
};

} // namespace offload::advice
