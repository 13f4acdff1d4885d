use std::time::Duration;

use metal_sim::run::{Failure, Job, run_all_within};
use pretty_assertions::assert_eq;

use super::{Shaders, data, with_data};

#[test]
fn each_fault_costs_only_its_own_job() {
    let program = Shaders::kernel(
        1,
        "",
        "if (data[0] == 1u) { data[1] = uint(2147483647 + int(data[0])); }
         if (data[0] == 2u) { data[100000] = 1u; }
         if (data[0] == 3u) { data[2] = 1u; }
         while (data[0] == 4u) { data[1] += 1u; }
         data[1] = 7u;",
    )
    .program();
    let jobs = [0, 1, 0, 2, 0, 3, 4, 0].map(|fault| with_data(Job::default(), &[fault, 0]));
    let outcomes =
        run_all_within(Duration::from_millis(500), &jobs.each_ref().map(|job| (&program, job)));
    let summaries = outcomes.into_iter().map(|outcome| match outcome {
        Ok(_) => format!("{:?}", data(outcome)),
        Err(Failure::Crash(_)) => "crash".to_owned(),
        Err(failure) => failure.to_string(),
    });
    assert_eq!(
        summaries.collect::<Vec<_>>(),
        [
            "[0, 7]",
            "undefined behaviour: signed integer overflow",
            "[0, 7]",
            "crash",
            "[0, 7]",
            "undefined behaviour: a write outside a buffer",
            "the job ran out of processor time",
            "[0, 7]",
        ]
    );
}
