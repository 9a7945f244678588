/** How well vectors predict labels, numbers and links, and which embedding a task needs. */
@NullMarked
package dev.kith.analysis.evaluation;

import org.jspecify.annotations.NullMarked;
