"""Sentence frames that carry a planted value. Model-written.

`{}` is the value and `{text}` the real work order. The recognisers were tuned on the development
frames only; the test frames are for reporting.
"""

DEVELOPMENT = {
    "person": [
        "{text} - {}",
        "{text} per {}",
        "{} {text}",
        "{text}, reported by {}",
        "{text}. call {} first",
        "{} says {text}",
        "{text} ({})",
        "{text}. {} to follow up",
        "{text} see {} for parts",
        "attn {}: {text}",
        "{text}. left keys with {}",
        "{text} {}",
        "{text}. {} has the permit",
        "for {}'s crew: {text}",
        "{text}, let {} know when done",
        "{text}/{}",
        "{text}. {} and apprentice on it",
        "{text}. ok'd by {} on nightshift",
    ],
    "firm": [
        "{} to quote: {text}",
        "{text}, sent to {}",
        "{text} - {}",
        "{text}. waiting on {} for parts",
        "{text}. {} on site tomorrow",
        "{text} by {}",
        "{} {text}",
    ],
    "contact": ["{text}. contact {}", "{text} {}", "{}: {text}", "{text}, details at {} if needed"],
    "address": ["{text} at {}", "{}, {text}", "{text}. deliver to {} before noon"],
}

TEST = {
    "person": [
        "{text}. handover given to {} at smoko",
        "{} flagged this: {text}",
        "{text} -- {} witnessed",
        "{text}. get sign off from {} before restart",
        "{text}; {} already isolated it",
        "from {} - {text}",
        "{text}. last touched by {} in the spring",
        "{text} [{}]",
        "{text}. if unsure grab {} from the workshop",
        "job for {}, {text}",
        "{text}. {} is off sick so reschedule",
        "{text}, radio {} on arrival",
        "{text}. borrowed {}'s torque wrench",
        "crew: {}. {text}",
        "{text} as discussed w/ {}",
        "{text}. {} couldn't reproduce",
        "{text}, second opinion {} agrees",
        "{text}. cheers, {}",
        "{}> {text}",
        "{text}. spares are on the desk of {}",
        "{text} *{}*",
        "{text}. escalate to {} if it recurs",
    ],
    "firm": [
        "{text}. warranty claim lodged with {}",
        "{} attending: {text}",
        "{text}, exchange unit ex {}",
        "{text}. invoice from {} still open",
        "{text} ({} job)",
        "book {} for this. {text}",
        "{text}. hired from {} until friday",
        "{text}; {} rebuilt it last year",
    ],
    "contact": [
        "{text}. after hours {}",
        "{text} <{}>",
        "try {} re {text}",
        "{text}. reach them via {}, not the office",
    ],
    "address": [
        "{text}. pick up from {}",
        "site: {}. {text}",
        "{text}, unit now stored in yard {} rear gate",
    ],
}
