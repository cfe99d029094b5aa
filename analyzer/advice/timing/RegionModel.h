//===- RegionModel.h - A region's launches and copies, at any size --------===//
//
// Everything symbolic is done once, on construction. A point of a sweep then
// costs only arithmetic on doubles.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Workloads.h"
#include "costmodel/Times.h"

namespace offload::advice {

/// One execution of a region, as numbers. Points into its RegionModel.
struct RegionWork {
  struct Kernel {
    costmodel::Workload Work;
    double Repeats = 1;
    const Launch *Plan = nullptr;
    const Code *Source = nullptr;
  };
  struct Copy {
    double Bytes = 0;
    costmodel::Direction Way = costmodel::Direction::ToDevice;
    costmodel::HostMemory From = costmodel::HostMemory::Pageable;
    bool OnlyPreserves = false; ///< It goes in so that the copy back loses nothing.
  };

  std::vector<Kernel> Kernels;
  std::vector<Copy> Copies;
  double DeviceBytes = 0; ///< What must be on the device at once.

  double bytesCopied(costmodel::Direction Way) const;
};

costmodel::HostMemory memoryOf(ir::Space AddressSpace);

class RegionModel {
public:
  /// \p TeamSize is as in EvaluationContext.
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
    return Parts.size() == 1 && !Parts[0].Repeats ? &Parts[0].Plan : nullptr;
  }
  const std::optional<Remark> &unpriced() const { return Unpriced; }
  const std::optional<Remark> &dependsOnData() const { return OnData; }

  /// With the main size at \p Size, if one is given; it must be, while sizes are missing.
  RegionWork workAt(std::optional<double> Size, DataScenario Data = DataScenario::Typical) const;

private:
  struct Part {
    Launch Plan;
    Code Compiled;
    std::optional<Formulas::Handle> Repeats;
    /// The counters around the launch that its trips depend on, inside and outside the region.
    llvm::SmallVector<unsigned, 2> HostCounters, OuterCounters;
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

  void addPart(polyhedral::Context &Ctx, Launch Plan, size_t RegionDepth);
  void require(const Expr &Value, const Location &Where);
  void chooseMainSize();
  void readInputs();
  std::vector<double> inputsAt(std::optional<double> Size) const;
  void addKernels(const Part &Part, EvaluationContext Given, double Repeats,
                  RegionWork &Into) const;
  void addCopiesAt(llvm::ArrayRef<double> Values, DataScenario Data, RegionWork &Into) const;

  const Bindings &Sizes;
  double TeamSize;
  Formulas Table;
  std::vector<Part> Parts;
  std::vector<Travelling> Arrays;
  llvm::SetVector<Expr> Required;
  std::vector<Expr> Missing, Main;
  std::vector<std::optional<double>> InputValues; ///< Of each of the table's inputs.
  std::optional<Remark> Unpriced, OnData;
};

} // namespace offload::advice
