# Rscript lm.R TABLE.csv FORMULA [CLUSTER]: each topic's coefficients and errors, and two adjusted means, as JSON.
library(sandwich)
args <- commandArgs(trailingOnly = TRUE)
texts <- read.csv(args[1])
texts$date <- 1970 + as.numeric(as.Date(texts$date)) / 365.25
bs <- splines::bs
formula <- gsub("s\\((\\w+)\\)", "s(\\1, 10)", args[2])
formula <- gsub("\\bs\\(", "bs(", formula)
results <- lapply(grep("^topic", names(texts), value = TRUE), function(topic) {
  fit <- lm(as.formula(paste(topic, "~", formula)), texts)
  v <- if (is.na(args[3])) vcovHC(fit, type = "HC2") else vcovCL(fit, cluster = texts[[args[3]]], type = "HC2")
  as_party <- function(party) {
    texts$party <- party
    colMeans(model.matrix(delete.response(terms(fit)), texts, xlev = fit$xlevels))
  }
  weights <- rbind(diag(length(coef(fit))), as_party("Whig") - as_party("Green"), as_party("Labour"))
  list(estimates = c(weights %*% coef(fit)), errors = sqrt(diag(weights %*% v %*% t(weights))))
})
cat(jsonlite::toJSON(results, digits = I(10)))
