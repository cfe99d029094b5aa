#pragma once

#include "cmake/Precompiled.h"

#include <doctest/doctest.h>
