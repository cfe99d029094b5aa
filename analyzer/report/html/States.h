//===- States.h - What the page's controls choose between -----------------===//
//
// A state is one device at one size. Each is written from a result of its own
// (result/Variants.h), so no part of the page can stay behind when another is
// chosen.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/html/Shares.h"
#include "analyzer/result/Variants.h"

namespace offload::report::html {

struct State {
  State(size_t Size, size_t Device, const result::Result &Together, result::Result Alone)
      : Size(Size), Device(Device), Together(Together), Run(std::move(Alone)), Regions(Run),
        Ranked(sharesOf(Run, Regions)) {}

  /// By which the page's script knows it.
  std::string key() const { return std::to_string(Size) + "-" + std::to_string(Device); }

  size_t Size, Device;            ///< Places in States::Sizes and in Together.Devices.
  const result::Result &Together; ///< All devices at this size.
  result::Result Run;             ///< This device alone.
  Outline Regions;
  Shares Ranked; ///< A region's row has the id "r" and its place here.
};

struct States {
  States(const result::Result &Asked, const result::Variants &Others);

  const result::Result &Asked;
  std::vector<std::string> Sizes; ///< The options that give them; one, perhaps empty, at least.
  std::vector<size_t> Devices;    ///< Those that have a state at every size.
  std::deque<State> All;          ///< The one that was asked for comes first.
};

} // namespace offload::report::html
