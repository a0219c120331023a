export const compareQuestions = {};
