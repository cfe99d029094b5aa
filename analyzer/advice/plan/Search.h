//===- Search.h - Which loops to move, for the least total time -----------===//
//
// Each loop is on the host or on the device, and a value is copied when one
// side writes it and the other reads it. The cheapest choice is then a minimum
// cut between host and device (Stone, "Multiprocessor scheduling with the aid
// of network flow algorithms", 1977), so it is exact and takes polynomial time.
// Where that choice overfills the device, the search branches on which loop to
// leave behind.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace offload::advice::plan {

struct Problem {
  /// Indexes Loops.
  using Choice = unsigned;
  /// Stands for all code that cannot move.
  static constexpr Choice Host = 0;

  struct Loop {
    double Gain = 0;            ///< Seconds, beyond what moving the loops inside it gains.
    std::vector<Choice> Inside; ///< These go with it.
    bool Pinned = false;        ///< It stays on the host.
  };
  /// One copy serves every reader on the other side, so only the dearest of them counts.
  struct Value {
    struct Reader {
      Choice By = Host;
      double ToDevice = 0, ToHost = 0; ///< Seconds.
    };
    Choice Writer = Host;
    std::vector<Reader> Readers;
  };
  /// It takes up the device's memory from its first use there to its last.
  struct Array {
    struct Use {
      Choice By = Host;
      unsigned First = 0, Last = 0; ///< Moments, in the program's order.
    };
    double Bytes = 0;
    std::vector<Use> Uses;
  };

  std::vector<Loop> Loops{{.Pinned = true}};
  std::vector<Value> Values;
  std::vector<Array> Arrays;
  double Capacity = 0; ///< In bytes; 0 for no limit.
};

/// For each choice, whether it is on the device.
using Assignment = std::vector<bool>;

/// The seconds that \p Chosen adds to the program; negative if it gains.
double costOf(const Problem &Given, const Assignment &Chosen);

/// Whether \p Chosen moves nothing that is pinned, leaves no inner loop behind, and fits.
bool isAllowed(const Problem &Given, const Assignment &Chosen);

/// The allowed placement of least cost. Where memory is so tight that the search runs out of steps,
/// the best that it has met.
Assignment search(const Problem &Given);

/// The copies that can be written may cost more than the ideal ones of \p Given. This tries the
/// placements around \p Start, cheapest first, while their ideal cost is at least \p Margin below
/// the least \p RealCost so far, and gives the best.
Assignment refine(const Problem &Given, const Assignment &Start, double Margin,
                  llvm::function_ref<double(const Assignment &)> RealCost);

} // namespace offload::advice::plan
