# Rscript stm.R SPLIT_FOLDER [Spectral|Random]: stm's topics and effects on poliblog, as JSON. Reading the files is not timed.
suppressMessages(library(stm))
path <- function(name) file.path(commandArgs(trailingOnly = TRUE)[1], name)
documents <- lapply(strsplit(readLines(path("train.ldac.gz")), "[ :]"), function(fields) {
  matrix(as.integer(fields[-1]), nrow = 2) + c(1L, 0L)
})
posts <- read.csv(path("train.csv.gz"))
vocabulary <- readLines(path("vocab.txt.gz"))
start <- c(commandArgs(trailingOnly = TRUE)[-1], "Spectral")[1]
set.seed(1)
time <- system.time({
  model <- stm(documents, vocabulary, K = 20, prevalence = ~ rating + s(day), data = posts, verbose = FALSE, init.type = start)
  effects <- estimateEffect(1:20 ~ rating + s(day), model, posts)
})
days <- data.frame(rating = "Liberal", day = sort(unique(posts$day)))
basis <- predict(splines::bs(posts$day, 10), days$day)
estimates <- sapply(effects$parameters, function(draws) rowMeans(sapply(draws, `[[`, "est")))
cat(jsonlite::toJSON(digits = I(6), auto_unbox = TRUE, list(
  seconds = time[["elapsed"]], cpu = time[["user.self"]] + time[["sys.self"]],
  topicWord = exp(model$beta$logbeta[[1]]), rating = estimates[2, ], days = days$day, curves = t(basis %*% estimates[-(1:2), ])
)))
