package io.sealgate.lab.analysis;

import io.sealgate.advisor.Situation;

/** What was at a path, and the volume that it would make. */
record Survey(Findings findings, Situation situation) {}
