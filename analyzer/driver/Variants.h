//===- Variants.h - Analysing again, for the choices of the HTML page -----===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/result/Variants.h"

namespace offload::driver {

/// The further runs that let a page show \p Asked, the result of \p Summaries, on each of its
/// devices and, if \p WithSizes, at other sizes. A size is offered only through an option that the
/// user could give: the name of --sweep, a --param, a number in --argv or the one open size.
llvm::Expected<result::Variants> analyzeVariants(const Project &Opened,
                                                 llvm::ArrayRef<Summary> Summaries,
                                                 const result::Result &Asked, bool WithSizes);

} // namespace offload::driver
