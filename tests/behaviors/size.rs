//! What a behaviour costs in memory.

use decision_tree::behavior;
use examples::patrol::Dude;

use crate::fixtures::{World, actions, count};

#[test]
fn a_dude_fits_in_16_bytes() {
    assert!(size_of::<Dude>() <= 16, "{}", size_of::<Dude>());
}

behavior!(
    fn buffer(_: &World, table: [u8; 256]) -> Yields<u32> {
        for _ in 0..2 {
            yield table[0].into();
        }
    }

    fn one_of_three(cx: &World) -> Yields<u32> {
        buffer([1; 256]).await;
        buffer([2; 256]).until(|| cx.alarm).await;
        for n in count(0, 2).limit(1) {
            yield n;
        }
    }
);

#[test]
fn children_that_take_turns_share_their_space() {
    assert!(size_of::<OneOfThree>() < size_of::<Buffer>() + 32);
}

#[test]
fn numbers_need_no_tag_and_leave_no_trace_once_dead() {
    behavior!(
        #[derive(PartialEq)]
        fn tally(_: &World, table: [[u8; 16]; 16], at: u8) -> Yields<u32> {
            yield 0;
            yield table[0][usize::from(at)].into();
            yield 0;
        }
    );
    assert_eq!(size_of::<Tally>(), 256 + 1 + 1);
    let mut pair = [tally([[1; 16]; 16], 1), tally([[2; 16]; 16], 2)];
    let are_equal = [(); 3].map(|()| {
        pair.iter_mut()
            .for_each(|it| _ = it.tick(&World::default()));
        pair[0] == pair[1]
    });
    assert_eq!(are_equal, [false, true, true]);
}

#[test]
fn a_type_that_takes_the_name_of_a_number_is_still_held() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[allow(non_camel_case_types)]
    struct f32(u32);

    behavior!(
        #[derive(PartialEq)]
        fn fixed(_: &World, speed: f32, path: [f32; 1]) -> Yields<u32> {
            yield speed.0;
            yield speed.0 + path[0].0;
        }
    );
    assert_eq!(actions(fixed(f32(1), [f32(2)])), [1, 3]);
    assert_ne!(fixed(f32(1), [f32(2)]), fixed(f32(1), [f32(3)]));
}

#[test]
fn a_wrapper_is_not_twice_the_size_of_its_child() {
    behavior!(
        fn briefly(_: &World, child: Buffer) -> Yields<u32> {
            child.limit(1).await;
        }
    );
    assert!(size_of::<Briefly>() < size_of::<Buffer>() + 32);
    assert_eq!(actions(briefly(buffer([3; 256]))), [3]);
}

#[test]
fn ticks_clones_and_cancelling_allocate_nothing() {
    let world = World::default();
    let mut frames = 0;
    let counted = allocation_counter::measure(|| {
        let mut agent = one_of_three();
        while agent.tick(&world).is_some() {
            agent.clone().cancel(&world);
            frames += 1;
        }
    });
    assert_eq!((frames, counted.count_total), (5, 0));
}
