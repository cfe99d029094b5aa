//===- Samples.h - Small results, built by hand ---------------------------===//

#pragma once

#include "analyzer/report/Compare.h"

namespace offload::test {

/// The dot product of two float[10] in dot.c, priced on an imaginary device.
result::Result dotProduct();

/// An OpenMP kernel in wave.c, over an unbound n, that copies 'next' in without need.
result::Result waveKernel();

result::Figure exactly(int64_t Value);
result::Figure formula(std::string Text, std::string Unbound = "n");
result::Times timesOf(double Total, double Host);

/// The first \p Text in \p R's first source.
Location locate(const result::Result &R, llvm::StringRef Text);

template <typename Subject> std::string rendered(const Subject &What, report::Options How = {}) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (llvm::Error Refusal = render(What, How, OS))
    return "error: " + llvm::toString(std::move(Refusal));
  return Text;
}

/// Fails with the whole text in view.
#define CHECK_SAYS(Text, Part) CHECK(doctest::String((Text).c_str()) == doctest::Contains(Part))
#define CHECK_OMITS(Text, Part) CHECK(doctest::String((Text).c_str()) != doctest::Contains(Part))

} // namespace offload::test
