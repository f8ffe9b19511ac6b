# Rscript rpart.R TABLE.arff HELD.txt DEPTH PRUNED: see _run in __init__.py.
library(rpart)

arguments <- commandArgs(trailingOnly = TRUE)
header <- grep("^@", readLines(arguments[1], n = 5000), value = TRUE)
kinds <- ifelse(endsWith(grep("^@attribute", header, value = TRUE), "}"), "factor", "numeric")
table <- read.csv(arguments[1], header = FALSE, skip = length(header), na.strings = "?",
                  colClasses = kinds)
names(table)[ncol(table)] <- "y"
depth <- as.integer(arguments[3])

tuned <- function(rows) {
  tree <- rpart(y ~ ., rows, cp = 0, xval = 10, maxdepth = depth)
  if (nrow(tree$cptable) == 1) return(tree)
  prune(tree, tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"])
}

whole <- function(rows) {
  rpart(y ~ ., rows, cp = -1, xval = 0, maxdepth = depth, minsplit = 2, minbucket = 1,
        maxcompete = 0, maxsurrogate = 0)
}

fit <- if (arguments[4] == "true") tuned else whole
set.seed(0)
for (line in readLines(arguments[2])) {
  held <- seq_len(nrow(table)) %in% (scan(text = line, quiet = TRUE) + 1)
  training <- table[!held, ]
  seconds <- system.time(tree <- fit(training))[["elapsed"]]
  type <- if (is.factor(table$y)) "class" else "vector"
  predictions <- if (any(held)) as.character(predict(tree, table[held, ], type = type))
  cat(seconds, sum(tree$frame$var == "<leaf>"), predictions, "\n")
}
