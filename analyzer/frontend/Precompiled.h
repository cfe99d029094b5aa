//===- Precompiled.h - Clang's headers, compiled once ---------------------===//

// Not the AST matchers: every object file would hold a copy of them.

#pragma once

#include "analyzer/frontend/Call.h"
#include "cmake/Precompiled.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/AST/StmtOpenACC.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
