"""What to tell a student about each bug, and how to mend it. The "other-" ones are for when none fits."""

from adaviz.language import N_

CAUSES = {
    # Fit
    "ignores-weights": N_(
        "The weak learner ignores the weights. Choose the stump whose mistakes weigh least, "
        "or pass sample_weight=w to fit. If you resample the rows, draw them with p=w."
    ),
    "worst-learner": N_(
        "Every learner is worse than guessing. The search keeps the largest error in place of the least, "
        "or the predictions have their classes swapped."
    ),
    "one-direction": N_(
        "The search tries only one direction. At each threshold, try each class on each side."
    ),
    "some-features": N_(
        "The search leaves features out. Loop over every column, and keep the best stump from one to the next."
    ),
    "not-reset": N_(
        "The least error is kept from one round to the next, and its stump with it. "
        "Set it back to infinity at the start of each round."
    ),
    "no-class": N_("sign() gives 0 for a point on the threshold. Use np.where(x <= threshold, -1, 1)."),
    "not-best": N_(
        "The search misses a better stump. Try every feature, threshold and direction, with this round's weights."
    ),
    "unlikely": N_(
        "The learners are far worse than resampling gives. Draw the rows with p=w, keep each label with its row, "
        "and predict for all the rows in their first order."
    ),
    # Measure
    "not-normalised": N_(
        "The weights are not normalised, and ε is not divided by their sum. "
        "Add w /= w.sum() after the update, or divide ε by w.sum()."
    ),
    "unweighted-error": N_(
        "ε counts every mistake alike, so the weights are not used. Add up the mistakes' weights."
    ),
    "reset": N_(
        "Every round starts from equal weights, so it repeats round 1. Set w = 1/N once, before the loop."
    ),
    "counted": N_("That is the number of mistakes. Start the weights at 1/N, or divide ε by their sum."),
    "divided-by-n": N_("ε is divided by N, as np.mean does. The weights already sum to 1, so use np.sum."),
    "stale-error": N_("ε uses the weights of the round before. Use those that the last update gave."),
    "doubled-error": N_("Each mistake counts twice: with labels of ±1, |y − h| is 2. Use y != h."),
    "broadcast": N_(
        "A column is compared with a flat array, which compares every row with every other. Call .ravel() on both."
    ),
    "accuracy": N_("ε adds up the points that the learner gets right. Add up the wrong ones: h != y."),
    "not-turned": N_(
        "An ε above ½ is replaced by 1 − ε, but the predictions are not turned round with it. "
        "Multiply them by the stump's polarity."
    ),
    "ensemble-recorded": N_(
        "The predictions are the ensemble's, though the figures are not. "
        "Record what this round's weak learner says on its own."
    ),
    "threshold-side": N_(
        "The search and the predictions disagree about a point on the threshold. Use the same < or <= in both."
    ),
    "other-error": N_(
        "ε must be the share of the weight on the rows that this round's weak learner gets wrong. "
        "Check that the predictions are that learner's and not the ensemble's, and the weights going in."
    ),
    # Vote
    "inverted-ratio": N_(
        "α has the wrong sign, as when the ratio is upside down. It is (1 − ε)/ε, not ε/(1 − ε)."
    ),
    "log10": N_("α uses the logarithm to base 10. Use the natural one, np.log."),
    "log2": N_("α uses the logarithm to base 2. Use the natural one, np.log."),
    "zero-alpha": N_("α is 0, so the learner has no vote. Look for 1 // 2, or for an array of integers."),
    "no-logarithm": N_("The logarithm is missing from α: take ln of (1 − ε)/ε."),
    "one-over-error": N_("α uses 1/ε. The top of the fraction is 1 − ε."),
    "brackets": N_(
        "The brackets in α are missing or misplaced. The logarithm is np.log((1 - error) / error)."
    ),
    "no-class-term": N_(
        "With K classes α needs ln(K − 1) added, or a learner that beats guessing can get a negative vote."
    ),
    "half-class-term": N_("The ½ in α must multiply ln(K − 1) too, or be left out altogether."),
    "unguarded": N_(
        "The learner makes no mistake, so α divides by ε = 0. Stop there, or use max(error, 1e-10)."
    ),
    "other-alpha": N_(
        "α must follow from this round's ε by the formula, times the learning rate if there is one."
    ),
    # Reweight
    "not-updated": N_(
        "The weights never change. Check that the result of the update is assigned back to them."
    ),
    "flipped-exponent": N_(
        "The sign in the update's exponent is flipped, so mistakes lose weight. They must gain it: {update}."
    ),
    "double-step": N_(
        "The update is twice too strong: a ½ is missing. Either α = ½ ln((1 − ε)/ε) with w · exp(−α y h), "
        "or α without the ½ and only the mistakes multiplied by exp(α)."
    ),
    "half-step": N_("The update is only half as strong as it should be. It is {update}."),
    "added": N_("The update adds to the weights, where it should multiply them: {update}."),
    "restarted": N_(
        "Each update starts again from equal weights. Multiply the weights that went into the round."
    ),
    "ensemble": N_(
        "The update uses the ensemble's predictions. Use those of this round's weak learner alone."
    ),
    "no-alpha": N_("The update's exponent does not have α in it. It is {update}."),
    "no-product": N_("The update's exponent needs both the label and the prediction: {update}."),
    "divided-in-loop": N_(
        "The sum of the weights changes while they are being divided by it. Work it out once, first."
    ),
    "zero-one": N_(
        "Labels or predictions of 0 and 1 are used where the formulas need −1 and +1. Convert both: 2 * y - 1."
    ),
    "other-weights": N_("The update is {update}, for the weights w that went into the round."),
    "unrecorded": N_("From these figures alone, the mistake could be in any step up to this one."),
    "not-finite": N_(
        "A calculation gave nan or inf. Look for a division by 0, the logarithm of a number that is not "
        "positive, or weights that overflow."
    ),
}
