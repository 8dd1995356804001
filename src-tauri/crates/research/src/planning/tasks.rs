//! Makes a list of tasks sound, whether a model or the analyst wrote it.

use sourcier_text::{fold, one_line};
use sourcier_types::{
    Result, failure,
    run::{MOST_TASKS, Scope, Task, TaskId},
};

const LONGEST_TITLE: usize = 4000;

/// The analyst's tasks, or what is wrong with them.
pub fn edited_tasks(mut tasks: Vec<Task>, scopes: &[Scope]) -> Result<Vec<Task>> {
    tasks.iter_mut().for_each(|task| task.title = one_line(&task.title));
    tasks.retain(|task| !task.title.is_empty());
    if !(1..=MOST_TASKS as usize).contains(&tasks.len()) {
        return Err(failure!(InvalidInput, task_count, most = MOST_TASKS));
    }
    for (position, task) in tasks.iter().enumerate() {
        if task.title.chars().count() > LONGEST_TITLE {
            return Err(failure!(InvalidInput, task_too_long, task = position + 1, most = LONGEST_TITLE));
        }
        if tasks[..position].iter().any(|earlier| earlier.id == task.id) {
            return Err(failure!(InvalidInput, task_id_twice, id = task.id));
        }
    }
    Ok(sound(tasks, scopes))
}

/// Each task reads what the run has, and waits only for tasks that exist, that do not wait for it, and whose findings
/// it may see.
pub fn sound(mut tasks: Vec<Task>, scopes: &[Scope]) -> Vec<Task> {
    if let [only] = scopes {
        tasks.iter_mut().for_each(|task| task.reads = *only);
    }
    let wanted: Vec<Vec<TaskId>> = tasks.iter_mut().map(|task| std::mem::take(&mut task.after)).collect();
    for (position, after) in wanted.into_iter().enumerate() {
        for id in after {
            let task = &tasks[position];
            let may_see = |other: &Task| other.id == id && (task.reads == Scope::Files || other.reads == Scope::Web);
            if tasks.iter().any(may_see) && !task.after.contains(&id) && !waits_for(&tasks, id, task.id) {
                tasks[position].after.push(id);
            }
        }
    }
    tasks
}

pub fn is_repeat(task: &Task, known: &[Task]) -> bool {
    let letters = |title: &str| fold(title).chars().filter(|character| character.is_alphanumeric()).collect::<String>();
    let title = letters(&task.title);
    title.is_empty() || known.iter().any(|other| other.reads == task.reads && letters(&other.title) == title)
}

fn waits_for(tasks: &[Task], waiter: TaskId, awaited: TaskId) -> bool {
    let mut reached = vec![waiter];
    let mut visited = 0;
    while let Some(&id) = reached.get(visited) {
        let next = tasks.iter().filter(|task| task.id == id).flat_map(|task| &task.after);
        reached.extend(next.filter(|id| !reached.contains(id)).copied().collect::<Vec<_>>());
        visited += 1;
    }
    reached.contains(&awaited)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_and_private_dependencies_are_dropped() {
        let task = |id, reads, after: &[TaskId]| Task { after: after.to_vec(), ..Task::new(id, "t", reads) };
        let tasks = vec![task(1, Scope::Web, &[1, 2, 9]), task(2, Scope::Web, &[1, 3]), task(3, Scope::Files, &[2, 2])];
        let after: Vec<_> = sound(tasks, &[Scope::Web, Scope::Files]).into_iter().map(|task| task.after).collect();
        assert_eq!(after, [vec![2], vec![], vec![2]]);
    }
}
